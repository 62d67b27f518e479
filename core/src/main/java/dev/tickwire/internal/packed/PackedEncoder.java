package dev.tickwire.internal.packed;

import dev.tickwire.internal.model.Ints;
import dev.tickwire.internal.replication.Aliases;
import dev.tickwire.internal.replication.Event;
import dev.tickwire.internal.replication.Face;
import dev.tickwire.internal.replication.Format;
import dev.tickwire.internal.replication.FrameSink;
import dev.tickwire.internal.replication.ObjectTable;
import dev.tickwire.internal.replication.Replica;
import dev.tickwire.internal.replication.Update;
import dev.tickwire.internal.wire.BitWriter;

/** One viewer's end of the packed wire, in either revision. An object's netId is its place in the view. */
abstract class PackedEncoder implements Format.Encoder {
    private static final int MAX_SILENT_TICKS = 255;
    static final int INSTANCE_NET_ID = 0;
    static final int OWN_NET_ID = 1;

    final PackedFormat format;
    final ObjectTable table;
    final BitWriter out;
    Standpoint standpoint;
    private final long instanceId;
    private final FrameSink sink;
    private final long seatedTick;
    private final Aliases aliases;

    long sentTick;
    private long sentAck;
    boolean isAudited;

    PackedEncoder(PackedCache cache, FrameSink sink, Aliases aliases, long seatedTick, long ack) {
        format = cache.format;
        table = cache.table;
        out = cache.frame;
        instanceId = cache.instanceId;
        this.sink = sink;
        this.seatedTick = seatedTick;
        this.aliases = aliases;
        standpoint = new Standpoint((int) seatedTick, aliases, null, 1);
        sentTick = seatedTick;
        sentAck = ack;
    }

    /** Writes an update, and sends it if it is worth sending. */
    abstract void update(Update update);

    @Override
    public final boolean encode(Update update) {
        if (isAudited || update.audit() != null) {
            standpoint = standpoint.chargedTo(update.audit(), 1);
            isAudited = update.audit() != null;
        }
        update(update);
        return true;
    }

    /** Tells whether an update is sure to say nothing, and may be left out. */
    final boolean isIdle(Update update) {
        return update.isStill() && update.ack() == sentAck && canWait(update);
    }

    /** Sends what has been written, unless it says nothing and the viewer can wait. Tells whether it did. */
    final boolean offer(Update update, boolean hasEntries) {
        boolean hasNews =
                hasEntries || update.gone().size() > 0 || appearingCount(update) > 0 || update.ack() != sentAck;
        if (!hasNews && canWait(update)) return false;
        send(update.tick());
        sentAck = update.ack();
        return true;
    }

    final void send(long tick) {
        sink.send(out.buffer(), out.lengthBytes());
        sentTick = tick;
    }

    final long sentAck() {
        return sentAck;
    }

    /** Counts objects and events. */
    static int appearingCount(Update update) {
        return update.held().size() - update.keptCount() + update.events().size();
    }

    final void writeAppearances(Update update) {
        Ints held = update.held();
        for (int netId = update.keptCount(); netId < held.size(); netId++) {
            Face face = update.faceOf(table.at(held.get(netId)));
            typeAt(netId, face).writeAppearance(out, face, standpoint);
        }
        if (update.events().isEmpty()) return;
        long bitsBefore = out.lengthBits();
        for (Event event : update.events()) format.typeOf(event).writeAppearance(out, event, standpoint);
        update.noteUrgentBits(out.lengthBits() - bitsBefore);
    }

    final PackedType typeAt(int netId, Face face) {
        return netId == OWN_NET_ID ? format.ownPlayer() : format.typeOf(face);
    }

    @Override
    public final void welcome() {
        byte[] welcome = format.messages().welcome((int) instanceId);
        sink.send(welcome, welcome.length);
    }

    @Override
    public final long appearanceBits(Face face) {
        out.clear();
        format.typeOf(face).writeAppearance(out, face, standpoint.uncharged());
        return out.lengthBits();
    }

    @Override
    public final long silenceEndTick() {
        return sentTick + Math.min(format.tickRate(), MAX_SILENT_TICKS);
    }

    @Override
    public final boolean isBehind(long appliedTick) {
        return false;
    }

    @Override
    public final boolean carriesParcels() {
        return false;
    }

    @Override
    public final boolean hasClientPings() {
        return false;
    }

    @Override
    public final int idOf(int reference) {
        return aliases.isAlias(reference) ? aliases.idOf(reference) : reference;
    }

    @Override
    public final int referenceTo(Replica replica) {
        return Aliases.isNeededFor(replica.id()) ? aliases.find(replica.id()) : replica.id();
    }

    @Override
    public final long tickOf(int clientsTick) {
        return seatedTick + clientsTick;
    }

    private boolean canWait(Update update) {
        return update.nextSendTick() <= silenceEndTick();
    }
}
