package dev.tickwire.internal.client;

import static java.util.Objects.requireNonNull;

import dev.tickwire.client.GameObject;
import dev.tickwire.internal.wire.Schema;
import dev.tickwire.internal.wire.packed.PackedMirror;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Turns the packed wire's updates into immutable views. After a {@code ProtocolException}, discard it. */
final class Mirror {
    private final Schema schema;
    private final PackedMirror packed;
    private final IdentityHashMap<PackedMirror.Held, ObjectValues> shown = new IdentityHashMap<>();
    private long nextKey;

    /** What one update said, in terms that no wire shapes. */
    record Update(View view, int ack, List<GameObject> gone, List<GameObject> appeared, List<GameObject> events) {}

    Mirror(Schema schema) {
        this.schema = schema;
        this.packed = new PackedMirror(schema);
    }

    /** Returns null until the viewer's own player has appeared. */
    @Nullable
    Update apply(byte[] message) {
        PackedMirror.Turnover turnover = packed.apply(message);
        if (!packed.isSeated()) return null;
        List<GameObject> gone = new ArrayList<>();
        for (PackedMirror.Held held : turnover.gone()) {
            ObjectValues last = requireNonNull(shown.remove(held));
            if (!held.isEvent()) gone.add(last);
        }
        List<GameObject> appeared = new ArrayList<>();
        List<GameObject> events = new ArrayList<>();
        for (PackedMirror.Held held : turnover.appeared()) (held.isEvent() ? events : appeared).add(show(held));
        return new Update(view(), packed.ack(), gone, appeared, events);
    }

    private View view() {
        List<GameObject> players = new ArrayList<>();
        Map<String, List<GameObject>> entities = new LinkedHashMap<>();
        for (Schema.EntityType type : schema.entities()) {
            if (!type.event()) entities.put(type.name(), new ArrayList<>());
        }
        List<PackedMirror.Held> objects = packed.objects();
        for (PackedMirror.Held held : objects.subList(1, objects.size())) {
            if (!held.isEvent()) entities.getOrDefault(held.type(), players).add(show(held));
        }
        entities.replaceAll((type, list) -> Collections.unmodifiableList(list));
        return new View(packed.tick(), show(objects.get(0)), Collections.unmodifiableList(players), entities);
    }

    private ObjectValues show(PackedMirror.Held held) {
        ObjectValues last = shown.get(held);
        ObjectValues now =
                last == null ? new ObjectValues(held.type(), nextKey++, held.values()) : last.with(held.values());
        shown.put(held, now);
        return now;
    }
}
