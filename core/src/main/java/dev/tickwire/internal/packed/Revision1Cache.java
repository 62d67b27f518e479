package dev.tickwire.internal.packed;

import dev.tickwire.internal.model.Ints;
import dev.tickwire.internal.replication.Aliases;
import dev.tickwire.internal.replication.Face;
import dev.tickwire.internal.replication.Format;
import dev.tickwire.internal.replication.Greeting;
import dev.tickwire.internal.replication.ObjectTable;
import dev.tickwire.internal.replication.Traffic;
import dev.tickwire.internal.wire.BitWriter;

/** The latest send's changes, each encoded once. A viewer that had the send before it gets a copy of these bits. */
final class Revision1Cache extends PackedCache {
    // An object's entry is its change as one of BitWriter's pieces, or else one of these, which no piece can be.
    private static final long UNCHANGED = 0;
    private static final long IN_BUFFER = 0xfe;
    private static final long PERSONAL = 0xff;

    private final BitWriter changes = new BitWriter();
    private final Ints filledSlots = new Ints();

    private long[] entries = {};
    private int[] startsBytes = {};
    private int[] lengthsBits = {};
    private long[] pieces = {};

    Revision1Cache(PackedFormat format, ObjectTable table, long instanceId) {
        super(format, table, instanceId);
    }

    @Override
    public void refresh(long tick) {
        for (int i = 0; i < filledSlots.size(); i++) entries[filledSlots.get(i)] = UNCHANGED;
        if (entries.length < table.slotCount()) {
            int capacity = table.slotCount() * 2;
            entries = new long[capacity];
            startsBytes = new int[capacity];
            lengthsBits = new int[capacity];
            pieces = new long[capacity * 2];
        }
        filledSlots.clear();
        filledSlots.addAll(table.changed());
        changes.clear();
        for (int i = 0; i < filledSlots.size(); i++) entries[filledSlots.get(i)] = encode(filledSlots.get(i));
    }

    @Override
    public Format.Encoder newEncoder(Traffic traffic, Greeting greeting, Aliases aliases, long seatedTick) {
        return new Revision1Encoder(this, traffic, aliases, seatedTick, greeting.ack());
    }

    /**
     * Writes the changes of a run of held objects, each after its netId. It stops at a change that each viewer must
     * encode for itself, and returns the netId at which it stopped.
     */
    int writeChanges(BitWriter out, int[] held, int fromNetId, int toNetId, int netIdBits) {
        long[] entries = this.entries;
        long[] pieces = this.pieces;
        int count = 0;
        int netId = fromNetId;
        for (; netId < toNetId; netId++) {
            long entry = entries[held[netId]];
            if (entry == UNCHANGED) continue;
            int lengthBits = (int) entry & 0xff;
            long netIdPiece = BitWriter.piece(netId, netIdBits);
            if (lengthBits + netIdBits <= BitWriter.MAX_WIDTH_BITS) {
                pieces[count++] = netIdPiece + lengthBits + ((entry & ~0xffL) >>> netIdBits);
            } else if (lengthBits <= BitWriter.MAX_WIDTH_BITS) {
                pieces[count++] = netIdPiece;
                pieces[count++] = entry;
            } else if (entry == IN_BUFFER) {
                pieces[count++] = netIdPiece;
                out.writePieces(pieces, count);
                count = 0;
                out.copy(changes, startsBytes[held[netId]], lengthsBits[held[netId]]);
            } else {
                break;
            }
        }
        out.writePieces(pieces, count);
        return netId;
    }

    @Override
    void charge(int slot, Standpoint standpoint) {
        if (entries[slot] == UNCHANGED) return;
        Face face = table.at(slot).publicFace();
        frame.clear();
        format.typeOf(face).writeChange(frame, face, table.send() - 1, standpoint);
    }

    private long encode(int slot) {
        Face face = table.at(slot).publicFace();
        PackedType type = format.typeOf(face);
        long previousSend = table.send() - 1;
        if (type.hasPersonalChange(face, previousSend)) return PERSONAL;
        long piece = type.changeAsPiece(face, previousSend);
        if (piece != 0) return piece;
        startsBytes[slot] = changes.lengthBytes();
        type.writeChange(changes, face, previousSend, Standpoint.SHARED);
        lengthsBits[slot] = Math.toIntExact(changes.lengthBits() - startsBytes[slot] * 8L);
        changes.pad();
        return IN_BUFFER;
    }
}
