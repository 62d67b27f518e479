package dev.tickwire.internal.packed;

import dev.tickwire.internal.model.Ints;
import dev.tickwire.internal.replication.Aliases;
import dev.tickwire.internal.replication.Face;
import dev.tickwire.internal.replication.FrameSink;
import dev.tickwire.internal.replication.Replica;
import dev.tickwire.internal.replication.Update;
import dev.tickwire.internal.wire.BitWriter;
import dev.tickwire.internal.wire.packed.Golomb;
import org.jspecify.annotations.Nullable;

/**
 * Writes one viewer's updates with predicted values. Most entries are the cache's. An object that the viewer sees as
 * others don't has a baseline of the viewer's own.
 */
final class Revision2Encoder extends PackedEncoder {
    private final Revision2Cache cache;
    private final ChangedList list;
    private @Nullable Baseline ownPlayer;

    /** Null until there is a use for it, which in most games is never. */
    private @Nullable OwnBaselines ownBaselines;

    /** How many objects, from the first on, the viewer has had through the last two sends, and so has the steps of. */
    private int inStepCount;

    private int gapBits;

    /** The client's own, which starts at zero on each connection. */
    private long toldAck;

    Revision2Encoder(Revision2Cache cache, FrameSink sink, Aliases aliases, long seatedTick, long ack) {
        super(cache, sink, aliases, seatedTick, ack);
        this.cache = cache;
        list = cache.list;
    }

    @Override
    void update(Update update) {
        // Being idle depends on others' secrets, so how long a baseline is kept must not depend on that.
        if (ownBaselines != null || !isIdle(update)) write(update);
        inStepCount = hadPreviousSend(update) ? update.keptCount() : 0;
    }

    private void write(Update update) {
        out.clear();
        Golomb.write(out, update.tick() - sentTick);
        Golomb.write(out, (update.ack() - toldAck) & 0xff);
        writeGone(update);
        Golomb.write(out, appearingCount(update));
        writeAppearances(update);
        list.begin(gapBits);
        if (update.hasChanges()) {
            writeChanged(update);
            startBaselines(update);
        }
        if (!list.isEmpty()) gapBits = list.bestGapBits();
        if (offer(update, !list.isEmpty())) toldAck = update.ack();
    }

    private void writeGone(Update update) {
        Ints gone = update.gone();
        int netIdBits = BitWriter.width(update.keptCount() + gone.size());
        Golomb.write(out, gone.size());
        for (int i = gone.size() - 1; i >= 0; i--) {
            if (gone.get(i) < inStepCount) inStepCount--;
        }
        for (int i = 0; i < gone.size(); i++) out.write(gone.get(i), netIdBits);
    }

    private void writeChanged(Update update) {
        int[] held = update.held().items();
        long bitsBefore = out.lengthBits();
        writeShared(update, INSTANCE_NET_ID, OWN_NET_ID);
        if (ownPlayer == null) return;
        writeOwn(OWN_NET_ID, ownPlayer, update.faceOf(table.at(held[OWN_NET_ID])), update.sinceSend());

        update.noteUrgentBits(out.lengthBits() - bitsBefore);

        int netId = OWN_NET_ID + 1;
        Ints privatePlaces = update.privatePlaces();
        if (ownBaselines != null) ownBaselines.beginUpdate();
        for (int i = 0; i < privatePlaces.size(); i++) {
            int place = privatePlaces.get(i);
            writeShared(update, netId, place);
            writePrivate(update, place);
            netId = place + 1;
        }
        writeShared(update, netId, update.keptCount());
    }

    private void writeShared(Update update, int fromNetId, int toNetId) {
        int[] held = update.held().items();
        if (!hadPreviousSend(update)) {
            for (int netId = fromNetId; netId < toNetId; netId++) {
                writeWhole(netId, table.at(held[netId]).publicFace(), update.sinceSend());
            }
            return;
        }
        int inStepEnd = Math.max(fromNetId, Math.min(toNetId, inStepCount));
        cache.writeChanges(held, fromNetId, inStepEnd, standpoint);
        if (isAudited) cache.noteCopies(held, fromNetId, inStepEnd);
        for (int netId = inStepEnd; netId < toNetId; netId++) cache.writeAfresh(netId, held[netId], standpoint);
    }

    private void writePrivate(Update update, int netId) {
        Replica replica = table.at(update.held().get(netId));
        Face face = update.faceOf(replica);
        Baseline baseline = ownBaselines().keep(replica);
        long bitsBefore = out.lengthBits();
        if (baseline != null) {
            writeOwn(netId, baseline, face, update.sinceSendOf(replica));
        } else {
            writeWhole(netId, face, update.sinceSendOf(replica));
            ownBaselines().put(replica, new Baseline(format.typeOf(face), face));
        }
        if (update.isUrgent(replica)) update.noteUrgentBits(out.lengthBits() - bitsBefore);
    }

    private void writeOwn(int netId, Baseline baseline, Face face, long sinceSend) {
        if (!baseline.type.hasChanged(face, sinceSend)) return;
        boolean hasSteps = baseline.hasChanged();
        baseline.advance(face, sinceSend, table.send());
        long piece = hasSteps ? baseline.onCourse() : 0;
        if (piece == 0) {
            list.add(netId, cache.writer.write(baseline, face, sinceSend, hasSteps, standpoint));
            return;
        }
        list.add(netId, piece);
        if (isAudited) baseline.chargeOnCourse(standpoint);
    }

    private void writeWhole(int netId, Face face, long sinceSend) {
        PackedType type = format.typeOf(face);
        if (!type.hasChanged(face, sinceSend)) return;
        list.open(netId);
        type.writeWhole(out, face, sinceSend, standpoint);
    }

    /** Remembers the objects that have just appeared and that the cache won't serve. */
    private void startBaselines(Update update) {
        for (int netId = update.keptCount(); netId < update.held().size(); netId++) {
            Replica replica = table.at(update.held().get(netId));
            if (netId == OWN_NET_ID) ownPlayer = new Baseline(format.ownPlayer(), update.faceOf(replica));
            else if (update.isPrivate(replica))
                ownBaselines().put(replica, new Baseline(format.typeOf(replica), update.faceOf(replica)));
        }
    }

    private OwnBaselines ownBaselines() {
        if (ownBaselines == null) ownBaselines = new OwnBaselines();
        return ownBaselines;
    }

    private boolean hadPreviousSend(Update update) {
        return update.sinceSend() == table.send() - 1 && update.sinceSend() != 0;
    }
}
