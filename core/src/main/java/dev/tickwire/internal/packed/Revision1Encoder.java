package dev.tickwire.internal.packed;

import dev.tickwire.internal.model.Ints;
import dev.tickwire.internal.replication.Aliases;
import dev.tickwire.internal.replication.Face;
import dev.tickwire.internal.replication.FrameSink;
import dev.tickwire.internal.replication.Replica;
import dev.tickwire.internal.replication.Update;
import dev.tickwire.internal.wire.BitWriter;

/** Writes one viewer's updates with whole values. The events that it holds have the netIds after its objects'. */
final class Revision1Encoder extends PackedEncoder {
    private static final int MAX_DELTA_TICKS = 255;

    private final Revision1Cache cache;
    private int heldEvents;

    Revision1Encoder(Revision1Cache cache, FrameSink sink, Aliases aliases, long seatedTick, long ack) {
        super(cache, sink, aliases, seatedTick, ack);
        this.cache = cache;
    }

    @Override
    void update(Update update) {
        if (isIdle(update)) return;
        while (update.tick() - sentTick > MAX_DELTA_TICKS) sendFiller();
        begin(update.tick() - sentTick, update.ack());
        writeGone(update);
        out.writeShort(appearingCount(update));
        writeAppearances(update);
        long bitsBeforeChanges = out.lengthBits();
        if (update.hasChanges()) writeChanged(update);
        if (offer(update, out.lengthBits() > bitsBeforeChanges))
            heldEvents = update.events().size();
    }

    /** Moves the viewer's clock on through a stall that is too long for one delta. */
    private void sendFiller() {
        begin(MAX_DELTA_TICKS, sentAck());
        out.writeShort(0);
        out.writeShort(0);
        send(sentTick + MAX_DELTA_TICKS);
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

    private void writeChanged(Update update) {
        int[] held = update.held().items();
        int keptCount = update.keptCount();
        int netIdBits = BitWriter.width(update.held().size() + update.events().size());
        boolean hadPreviousSend = update.sinceSend() == table.send() - 1;
        Ints privatePlaces = update.privatePlaces();
        int nextPrivate = 0;
        for (int netId = INSTANCE_NET_ID; netId < keptCount; netId++) {
            if (hadPreviousSend && netId > OWN_NET_ID) {
                int publicEnd = nextPrivate < privatePlaces.size() ? privatePlaces.get(nextPrivate) : keptCount;
                int first = netId;
                netId = cache.writeChanges(out, held, first, publicEnd, netIdBits);
                if (isAudited) cache.noteCopies(held, first, netId);
                if (netId == publicEnd) nextPrivate++;
            }
            if (netId < keptCount) writeFromStamps(netId, netIdBits, table.at(held[netId]), update);
        }
    }

    private void writeFromStamps(int netId, int netIdBits, Replica replica, Update update) {
        Face face = update.faceOf(replica);
        long sinceSend = update.sinceSendOf(replica);
        PackedType type = typeAt(netId, face);
        if (!type.hasChanged(face, sinceSend)) return;
        long bitsBefore = out.lengthBits();
        out.write(netId, netIdBits);
        type.writeChange(out, face, sinceSend, standpoint);
        if (update.isUrgent(replica)) update.noteUrgentBits(out.lengthBits() - bitsBefore);
    }
}
