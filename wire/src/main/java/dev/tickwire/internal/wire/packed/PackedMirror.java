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
public abstract sealed class PackedMirror permits Revision1Mirror, Revision2Mirror {
    private static final int FIRST_PASSING_NET_ID = 2;

    private final Schema schema;
    private final List<Field> ownPlayerFields;

    /** Indexed by netId. The last update's events are at the end. */
    final List<Held> objects = new ArrayList<>();

    long tick;
    int ack;
    boolean skipsChanges;

    /** An object or event that the viewer holds. Its values are of the kinds that {@link ValueReader} gives. */
    public static final class Held {
        final List<Field> fields;
        final Map<String, Object> values = new LinkedHashMap<>();
        private final String type;
        private final boolean event;
        private boolean gone;

        private Held(String type, boolean event, List<Field> fields) {
            this.type = type;
            this.event = event;
            this.fields = fields;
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

    PackedMirror(Schema schema) {
        this.schema = schema;
        this.ownPlayerFields = schema.ownPlayer();
        objects.add(new Held(Schema.INSTANCE, false, schema.instance()));
    }

    public static PackedMirror of(Schema schema, Revision revision) {
        return revision == Revision.ONE ? new Revision1Mirror(schema) : new Revision2Mirror(schema);
    }

    public final Turnover apply(byte[] update) {
        Turnover turnover = read(new BitReader(update));
        if (isSeated() && objects.get(0).values.size() < schema.instance().size()) {
            throw ProtocolException.malformed("the first update leaves out fields of the instance");
        }
        return turnover;
    }

    /** Lets later updates' changed lists go unread, so that values go stale. Call this only once it is seated. */
    public final void skipChanges() {
        skipsChanges = true;
    }

    /** Tells whether the viewer's own player has appeared. */
    public final boolean isSeated() {
        return objects.size() > 1;
    }

    /** Returns the viewer's clock. */
    public final long tick() {
        return tick;
    }

    /** Returns how many commands the server has consumed, mod 256. */
    public final int ack() {
        return ack;
    }

    /** Returns a live view of what is held, in netId order. */
    public final List<Held> objects() {
        return Collections.unmodifiableList(objects);
    }

    abstract Turnover read(BitReader in);

    /** Reads the fields with which an object or event appears. */
    abstract void readFields(BitReader in, Held object);

    final List<Held> readGone(BitReader in, long count) {
        List<Held> gone = new ArrayList<>();
        for (long left = count; left > 0; left--) {
            int netId = readNetId(in);
            Held object = objects.get(netId);
            if (netId < FIRST_PASSING_NET_ID || object.gone)
                throw ProtocolException.malformed("netId " + netId + " can't be gone");
            object.gone = true;
            gone.add(object);
        }
        if (!gone.isEmpty()) objects.removeIf(object -> object.gone);
        return gone;
    }

    /** Reads one object or event, which its caller adds. */
    final Held readAppearance(BitReader in) {
        Held object = in.read(1) == 0
                ? new Held(Schema.PLAYER, false, isSeated() ? schema.player() : ownPlayerFields)
                : readEntityType(in);
        readFields(in, object);
        return object;
    }

    final int readNetId(BitReader in) {
        return requireHeld(in.read(BitWriter.width(objects.size())));
    }

    final int requireHeld(long netId) {
        if (netId >= objects.size()) {
            throw ProtocolException.malformed("there is no netId %d among %d objects".formatted(netId, objects.size()));
        }
        return (int) netId;
    }

    private Held readEntityType(BitReader in) {
        if (!isSeated()) throw ProtocolException.malformed("an entity appears before the viewer's own player");
        int index = (int) in.read(BitWriter.width(schema.entities().size()));
        if (index >= schema.entities().size()) throw ProtocolException.malformed("there is no entity type " + index);
        Schema.EntityType type = schema.entities().get(index);
        return new Held(type.name(), type.event(), type.fields());
    }
}
