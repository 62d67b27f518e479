package dev.tickwire.internal.wire.packed;

import dev.tickwire.internal.wire.BitReader;
import dev.tickwire.internal.wire.Field;
import dev.tickwire.internal.wire.ProtocolException;
import dev.tickwire.internal.wire.Schema;
import java.util.ArrayList;
import java.util.List;

/** Reads updates in which every value is whole. */
final class Revision1Mirror extends PackedMirror {
    Revision1Mirror(Schema schema) {
        super(schema);
    }

    @Override
    Turnover read(BitReader in) {
        tick += in.read(8);
        ack = (int) in.read(8);
        List<Held> gone = readGone(in, in.readShort());
        int keptCount = objects.size();
        for (int left = in.readShort(); left > 0; left--) objects.add(readAppearance(in));
        for (int last = -1; !in.atEnd(); ) last = readChange(in, last);
        return new Turnover(gone, List.copyOf(objects.subList(keptCount, objects.size())));
    }

    @Override
    void readFields(BitReader in, Held object) {
        object.values.putAll(ValueReader.CLIENT.readFields(in, object.fields));
    }

    private int readChange(BitReader in, int lastNetId) {
        int netId = readNetId(in);
        if (netId <= lastNetId) throw ProtocolException.malformed("netId " + netId + " is changed out of order");
        Held object = objects.get(netId);
        List<Field> changed = new ArrayList<>();
        for (Field field : object.fields) {
            if (in.read(1) == 1) changed.add(field);
        }
        if (changed.isEmpty()) throw ProtocolException.malformed("netId " + netId + " is changed with an empty mask");
        for (Field field : changed) object.values.put(field.name(), ValueReader.CLIENT.readField(in, field));
        return netId;
    }
}
