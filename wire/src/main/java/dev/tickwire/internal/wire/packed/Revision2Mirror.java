package dev.tickwire.internal.wire.packed;

import static java.util.Objects.requireNonNull;

import dev.tickwire.internal.wire.BitReader;
import dev.tickwire.internal.wire.Field;
import dev.tickwire.internal.wire.ProtocolException;
import dev.tickwire.internal.wire.Schema;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;

/** Reads updates in which numbers are predicted and lists are edited. */
final class Revision2Mirror extends PackedMirror {
    private static final int MAX_ACK_ADVANCE = 255;
    private static final int MAX_GAP_BITS = 30;

    private final IdentityHashMap<List<Field>, List<Cell>> cellsByType = new IdentityHashMap<>();
    private final IdentityHashMap<Held, CellValues> cellValues = new IdentityHashMap<>();
    private List<Held> events = List.of();

    Revision2Mirror(Schema schema) {
        super(schema);
        track(objects.get(0));
    }

    @Override
    Turnover read(BitReader in) {
        tick += Golomb.read(in);
        ack = (ack + Golomb.readAtMost(in, MAX_ACK_ADVANCE, "the ack's advance")) & 0xff;

        // On the wire an event has no netId, so here it stands among the objects only between updates.
        objects.subList(objects.size() - events.size(), objects.size()).clear();
        List<Held> gone = readGone(in, Golomb.read(in));
        gone.addAll(events);
        gone.forEach(cellValues::remove);

        List<Held> appeared = new ArrayList<>();
        events = new ArrayList<>();
        for (long left = Golomb.read(in); left > 0; left--) {
            Held object = readAppearance(in);
            appeared.add(object);
            (object.isEvent() ? events : objects).add(object);
        }
        if (!isSeated()) throw ProtocolException.malformed("the first update lacks the viewer's own player");

        if (!in.atEnd() && !skipsChanges) readChanged(in);
        objects.addAll(events);
        return new Turnover(gone, appeared);
    }

    @Override
    void readFields(BitReader in, Held object) {
        track(object).readAppearance(in);
    }

    private CellValues track(Held object) {
        CellValues values =
                new CellValues(object.fields, cellsByType.computeIfAbsent(object.fields, Cell::of), object.values);
        cellValues.put(object, values);
        return values;
    }

    private void readChanged(BitReader in) {
        int gapBits = Golomb.readAtMost(in, MAX_GAP_BITS, "k");
        for (long netId = 0; !in.atEnd(); netId++) {
            int kind = Kind.ON_COURSE;
            if (in.read(1) == 0) {
                netId += (long) Golomb.readAtMost(in, Integer.MAX_VALUE, "a gap") << gapBits | in.read(gapBits);
                kind = (int) in.read(Kind.BITS);
            }
            requireNonNull(cellValues.get(objects.get(requireHeld(netId)))).readEntry(in, kind);
        }
    }
}
