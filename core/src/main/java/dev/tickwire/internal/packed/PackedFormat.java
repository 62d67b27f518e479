package dev.tickwire.internal.packed;

import dev.tickwire.internal.audit.Audit;
import dev.tickwire.internal.model.GameModel;
import dev.tickwire.internal.model.ObjectModel;
import dev.tickwire.internal.replication.Event;
import dev.tickwire.internal.replication.Face;
import dev.tickwire.internal.replication.Format;
import dev.tickwire.internal.replication.ObjectTable;
import dev.tickwire.internal.replication.Vitals;
import dev.tickwire.internal.wire.BitWriter;
import dev.tickwire.internal.wire.CloseCode;
import dev.tickwire.internal.wire.Schema;
import dev.tickwire.internal.wire.packed.PackedMessages;
import dev.tickwire.internal.wire.packed.Revision;
import java.util.Arrays;

/** One game on one revision of the packed wire. It keeps no state, so threads can share it. */
public final class PackedFormat implements Format {
    private final Revision revision;
    private final Schema schema;
    private final PackedMessages messages;
    private final PackedType instance;
    private final PackedType player;
    private final PackedType ownPlayer;
    private final PackedType[] entities;

    public PackedFormat(GameModel game, Revision revision) {
        this.revision = revision;
        schema = game.schema();
        messages = new PackedMessages(schema, revision);
        boolean hasAliases = game.types().anyHides();
        instance = new PackedType(Audit.INSTANCE, 0, 0, schema.instance(), hasAliases);
        player = new PackedType(Audit.PLAYER, 0, 1, schema.player(), hasAliases);
        ownPlayer = new PackedType(Audit.PLAYER, 0, 1, schema.ownPlayer(), hasAliases);
        int typeBits = BitWriter.width(schema.entities().size());
        entities = new PackedType[schema.entities().size()];
        Arrays.setAll(
                entities,
                index -> new PackedType(
                        Audit.FIRST_ENTITY + index,
                        1L << typeBits | index,
                        1 + typeBits,
                        schema.entities().get(index).fields(),
                        hasAliases));
    }

    public PackedMessages messages() {
        return messages;
    }

    @Override
    public Cache newCache(ObjectTable table, Vitals vitals) {
        return revision == Revision.ONE
                ? new Revision1Cache(this, table, vitals.instanceId())
                : new Revision2Cache(this, table, vitals.instanceId());
    }

    @Override
    public int refusedJoinCode() {
        return CloseCode.REFUSED;
    }

    @Override
    public String name() {
        return revision == Revision.ONE ? "packed 1" : "packed 2";
    }

    int tickRate() {
        return schema.tickRate();
    }

    /** Returns an object's type as all but its owner see it. */
    PackedType typeOf(Face face) {
        int index = face.model().typeIndex();
        if (index != ObjectModel.NO_INDEX) return entities[index];
        return face.slot() == ObjectTable.INSTANCE_SLOT ? instance : player;
    }

    PackedType typeOf(Event event) {
        return entities[event.model().typeIndex()];
    }

    PackedType ownPlayer() {
        return ownPlayer;
    }
}
