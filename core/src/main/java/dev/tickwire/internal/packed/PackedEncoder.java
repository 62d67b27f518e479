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

/** Writes one viewer's updates. An object's netId is its place in the view, and the events held come after those. */
final class PackedEncoder implements Format.Encoder {
    private static final int MAX_DELTA_TICKS = 255;
    private static final int INSTANCE_NET_ID = 0;
    private static final int OWN_NET_ID = 1;

    private final PackedFormat format;
    private final ObjectTable table;
    private final PackedCache cache;
    private final BitWriter out;
    private final FrameSink sink;
    private final long seatedTick;
    private final Aliases aliases;
    private final Standpoint standpoint;
    private long sentTick;
    private long sentAck;
    private int heldEvents;

    PackedEncoder(
            PackedFormat format,
            ObjectTable table,
            PackedCache cache,
            BitWriter out,
            FrameSink sink,
            Aliases aliases,
            long seatedTick,
            long ack) {
        this.format = format;
        this.table = table;
        this.cache = cache;
        this.out = out;
        this.sink = sink;
        this.seatedTick = seatedTick;
        this.aliases = aliases;
        this.standpoint = new Standpoint((int) seatedTick, aliases);
        this.sentTick = seatedTick;
        this.sentAck = ack;
    }

    @Override
    public void welcome() {
        byte[] welcome = format.messages().welcome((int) cache.instanceId());
        sink.send(welcome, welcome.length);
    }

    @Override
    public long appearanceBits(Face face) {
        out.clear();
        format.typeOf(face).writeAppearance(out, face, standpoint);
        return out.lengthBits();
    }

    @Override
    public boolean encode(Update update) {
        if (update.isStill() && update.ack() == sentAck && canWait(update)) return true;
        while (update.tick() - sentTick > MAX_DELTA_TICKS) sendEmpty();
        begin(update.tick() - sentTick, update.ack());
        writeGone(update);
        int appearing = writeAppear(update);
        long bitsBeforeChanges = out.lengthBits();
        if (update.hasChanges()) writeChanged(update);
        boolean hasNews = update.gone().size() > 0
                || appearing > 0
                || out.lengthBits() > bitsBeforeChanges
                || update.ack() != sentAck;
        if (!hasNews && canWait(update)) return true;
        sink.send(out.buffer(), out.lengthBytes());
        sentTick = update.tick();
        sentAck = update.ack();
        heldEvents = update.events().size();
        return true;
    }

    @Override
    public boolean isBehind(long appliedTick) {
        return false;
    }

    @Override
    public boolean carriesParcels() {
        return false;
    }

    @Override
    public boolean hasClientPings() {
        return false;
    }

    @Override
    public int idOf(int reference) {
        return aliases.isAlias(reference) ? aliases.idOf(reference) : reference;
    }

    @Override
    public int referenceTo(Replica replica) {
        return Aliases.isNeededFor(replica.id()) ? aliases.find(replica.id()) : replica.id();
    }

    @Override
    public long tickOf(int clientsTick) {
        return seatedTick + clientsTick;
    }

    private boolean canWait(Update update) {
        return update.nextSendTick() - sentTick <= Math.min(format.tickRate(), MAX_DELTA_TICKS);
    }

    /** Moves the viewer's clock on through a stall that is too long for one delta. */
    private void sendEmpty() {
        begin(MAX_DELTA_TICKS, sentAck);
        out.writeShort(0);
        out.writeShort(0);
        sink.send(out.buffer(), out.lengthBytes());
        sentTick += MAX_DELTA_TICKS;
    }

    private void begin(long deltaTicks, long ack) {
        out.clear();
        out.write(deltaTicks, 8);
        out.write(ack & 0xff, 8);
    }

    private void writeGone(Update update) {
        Ints gone = update.gone();
        int heldObjects = update.keptCount() + gone.size();
        int netIdBits = BitWriter.width(heldObjects + heldEvents);
        out.writeShort(gone.size() + heldEvents);
        for (int i = 0; i < gone.size(); i++) out.write(gone.get(i), netIdBits);
        for (int i = 0; i < heldEvents; i++) out.write(heldObjects + i, netIdBits);
    }

    /** Returns how many objects and events appear. */
    private int writeAppear(Update update) {
        Ints held = update.held();
        int count = held.size() - update.keptCount() + update.events().size();
        out.writeShort(count);
        for (int netId = update.keptCount(); netId < held.size(); netId++) {
            Face face = update.faceOf(table.at(held.get(netId)));
            typeAt(netId, face).writeAppearance(out, face, standpoint);
        }
        if (!update.events().isEmpty()) {
            for (Event event : update.events()) format.typeOf(event).writeAppearance(out, event, standpoint);
        }
        return count;
    }

    private void writeChanged(Update update) {
        int[] held = update.held().items();
        int keptCount = update.keptCount();
        int netIdBits = BitWriter.width(update.held().size() + update.events().size());
        long sinceSend = update.sinceSend();
        boolean hadPreviousSend = sinceSend == table.send() - 1;
        Ints privatePlaces = update.privatePlaces();
        int nextPrivate = 0;
        for (int netId = INSTANCE_NET_ID; netId < keptCount; netId++) {
            if (hadPreviousSend && netId > OWN_NET_ID) {
                int publicEnd = nextPrivate < privatePlaces.size() ? privatePlaces.get(nextPrivate) : keptCount;
                netId = cache.writeChanges(out, held, netId, publicEnd, netIdBits);
                if (netId == publicEnd) nextPrivate++;
            }
            if (netId < keptCount) writeFromStamps(netId, netIdBits, update.faceOf(table.at(held[netId])), sinceSend);
        }
    }

    private void writeFromStamps(int netId, int netIdBits, Face face, long sinceSend) {
        PackedType type = typeAt(netId, face);
        if (!type.hasChanged(face, sinceSend)) return;
        out.write(netId, netIdBits);
        type.writeChange(out, face, sinceSend, standpoint);
    }

    private PackedType typeAt(int netId, Face face) {
        return netId == OWN_NET_ID ? format.ownPlayer() : format.typeOf(face);
    }
}
