package dev.tickwire.internal.replication;

import dev.tickwire.internal.model.ObjectModel;
import dev.tickwire.internal.model.PlainValue;
import dev.tickwire.internal.wire.Codec;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One object as of the latest send, for a person to look at.
 *
 * @param fieldCount how many of its fields, from the first, are in sight
 */
public record Glimpse(Replica replica, Face face, int fieldCount) {
    /** Returns every object in the world that has been sampled, whole. */
    public static List<Glimpse> ofAll(ObjectTable table) {
        return IntStream.range(0, table.slotCount())
                .filter(slot -> table.isAsOldAs(slot, table.send()))
                .mapToObj(table::at)
                .map(replica ->
                        new Glimpse(replica, replica, replica.model().fields().size()))
                .toList();
    }

    /** Returns the objects that a viewer holds and that are still there, with only what it may know of each. */
    public static List<Glimpse> ofHeld(Viewer viewer) {
        ObjectTable table = viewer.own.table;
        List<Glimpse> held = new ArrayList<>();
        for (int place = 0; viewer.lastSend > 0 && place < viewer.held.size(); place++) {
            int slot = viewer.held.get(place);
            boolean isOwn = slot == viewer.own.slot();
            if (!isOwn && !table.isAsOldAs(slot, viewer.lastSend)) continue;
            Replica replica = table.at(slot);
            ObjectModel model = replica.model();
            held.add(new Glimpse(
                    replica,
                    viewer.standing.faceOf(replica),
                    isOwn ? model.fields().size() : model.publicCount()));
        }
        return held;
    }

    /** Returns its values by name, as JSON can hold them. */
    public Map<String, @Nullable Object> fields() {
        Map<String, @Nullable Object> values = new LinkedHashMap<>();
        for (int field = 0; field < fieldCount; field++)
            values.put(replica.model().fields().get(field).name(), valueOf(field));
        return values;
    }

    /** Returns the first text that it has outside any list, which for a player is likely to be a name. */
    public @Nullable String label() {
        for (int field = 0; field < fieldCount; field++) {
            Codec codec = replica.model().fields().get(field).codec();
            String text = codec.contains(Codec.Text.class) ? new PlainValue(face.words(field)).firstText(codec) : null;
            if (text != null) return text;
        }
        return null;
    }

    private @Nullable Object valueOf(int field) {
        Codec codec = replica.model().fields().get(field).codec();
        return new PlainValue(codec instanceof Codec.Scalar ? new int[] {face.stored(field)} : face.words(field))
                .read(codec);
    }
}
