package dev.tickwire.internal.wire.packed;

import dev.tickwire.internal.wire.BitReader;
import dev.tickwire.internal.wire.BitWriter;
import dev.tickwire.internal.wire.Field;
import dev.tickwire.internal.wire.ProtocolException;
import dev.tickwire.internal.wire.Schema;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What one viewer holds, kept up to date from the server's updates. After a {@link ProtocolException}, discard it. */
public final class PackedMirror {
    private final Schema schema;
    private final List<Field> ownPlayerFields;

    /** Indexed by netId. */
    private final List<Held> objects = new ArrayList<>();

    private long tick;
    private int ack;

    /** An object or event that the viewer holds. Its values are of the kinds that {@link ValueReader} gives. */
    public static final class Held {
        private final String type;
        private final boolean event;
        private final List<Field> fields;
        private final Map<String, Object> values;
        private boolean gone;

        private Held(String type, boolean event, List<Field> fields, Map<String, Object> values) {
            this.type = type;
            this.event = event;
            this.fields = fields;
            this.values = values;
        }

        public String type() {
            return type;
        }

        public boolean isEvent() {
            return event;
        }

        /** Returns a live view of the values, by field name. */
        public Map<String, Object> values() {
            return Collections.unmodifiableMap(values);
        }
    }

    /** The objects and events that one update took away and brought. */
    public record Turnover(List<Held> gone, List<Held> appeared) {}

    public PackedMirror(Schema schema) {
        this.schema = schema;
        this.ownPlayerFields = schema.ownPlayer();
        objects.add(new Held(Schema.INSTANCE, false, schema.instance(), new LinkedHashMap<>()));
    }

    public Turnover apply(byte[] update) {
        BitReader in = new BitReader(update);
        tick += in.read(8);
        ack = (int) in.read(8);
        Turnover turnover = new Turnover(readGone(in), readAppear(in));
        for (int last = -1; !in.atEnd(); ) last = readChange(in, last);
        if (isSeated() && objects.get(0).values.size() < schema.instance().size()) {
            throw ProtocolException.malformed("the first update leaves out fields of the instance");
        }
        return turnover;
    }

    /** Tells whether the viewer's own player has appeared. */
    public boolean isSeated() {
        return objects.size() > 1;
    }

    /** Returns the viewer's clock. */
    public long tick() {
        return tick;
    }

    /** Returns how many commands the server has consumed, mod 256. */
    public int ack() {
        return ack;
    }

    /** Returns a live view of what is held, in netId order. */
    public List<Held> objects() {
        return Collections.unmodifiableList(objects);
    }

    private List<Held> readGone(BitReader in) {
        List<Held> gone = new ArrayList<>();
        for (int left = in.readShort(); left > 0; left--) {
            int netId = readNetId(in);
            Held object = objects.get(netId);
            if (netId < 2 || object.gone) throw ProtocolException.malformed("netId " + netId + " can't be gone");
            object.gone = true;
            gone.add(object);
        }
        if (!gone.isEmpty()) objects.removeIf(object -> object.gone);
        return gone;
    }

    private List<Held> readAppear(BitReader in) {
        List<Held> appeared = new ArrayList<>();
        for (int left = in.readShort(); left > 0; left--) {
            Held object = in.read(1) == 0 ? readPlayer(in) : readEntity(in);
            objects.add(object);
            appeared.add(object);
        }
        return appeared;
    }

    private Held readPlayer(BitReader in) {
        List<Field> fields = isSeated() ? schema.player() : ownPlayerFields;
        return new Held(Schema.PLAYER, false, fields, ValueReader.CLIENT.readFields(in, fields));
    }

    private Held readEntity(BitReader in) {
        if (!isSeated()) throw ProtocolException.malformed("an entity appears before the viewer's own player");
        int index = (int) in.read(BitWriter.width(schema.entities().size()));
        if (index >= schema.entities().size()) throw ProtocolException.malformed("there is no entity type " + index);
        Schema.EntityType type = schema.entities().get(index);
        return new Held(type.name(), type.event(), type.fields(), ValueReader.CLIENT.readFields(in, type.fields()));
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

    private int readNetId(BitReader in) {
        int netId = (int) in.read(BitWriter.width(objects.size()));
        if (netId >= objects.size()) {
            throw ProtocolException.malformed("there is no netId %d among %d objects".formatted(netId, objects.size()));
        }
        return netId;
    }
}
