package dev.tickwire.internal.packed;

import static java.util.Objects.requireNonNull;

import dev.tickwire.internal.model.Ints;
import dev.tickwire.internal.replication.Aliases;
import dev.tickwire.internal.replication.Face;
import dev.tickwire.internal.replication.Format;
import dev.tickwire.internal.replication.Greeting;
import dev.tickwire.internal.replication.ObjectTable;
import dev.tickwire.internal.replication.Replica;
import dev.tickwire.internal.replication.Traffic;
import dev.tickwire.internal.wire.BitWriter;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The latest send's changes, each encoded once, for the viewers that have had the object through the two sends before. */
final class Revision2Cache extends PackedCache {
    // An object's entry is a piece for a ChangedList, or else one of these, which no piece can be.
    private static final long UNCHANGED = 0xfd;
    private static final long IN_BUFFER = 0xfe;
    private static final long PERSONAL = 0xff;

    // The viewers take turns with these.
    final ChangedList list = new ChangedList(frame);
    final EntryWriter writer = new EntryWriter();

    private final BitWriter longEntries = new BitWriter();
    private final Ints filledSlots = new Ints();

    /** Of each object's public face. */
    private @Nullable Baseline[] baselines = {};

    private long[] entries = {};
    private int[] startsBytes = {};
    private int[] lengthsBits = {};

    Revision2Cache(PackedFormat format, ObjectTable table, long instanceId) {
        super(format, table, instanceId);
    }

    @Override
    public void refresh(long tick) {
        for (int i = 0; i < filledSlots.size(); i++) entries[filledSlots.get(i)] = UNCHANGED;
        filledSlots.clear();
        boolean isFirst = entries.length == 0;
        if (entries.length < table.slotCount()) grow(table.slotCount() * 3 / 2);
        if (isFirst) {
            // Its viewers have yet to have an update, so none needs this send's changes.
            for (int slot = 0; slot < table.slotCount(); slot++) restart(slot);
            return;
        }
        for (int i = 0; i < table.vacated().size(); i++)
            baselines[table.vacated().get(i)] = null;
        for (int i = 0; i < table.newborn().size(); i++) restart(table.newborn().get(i));
        filledSlots.addAll(table.changed());
        longEntries.clear();
        for (int i = 0; i < filledSlots.size(); i++) entries[filledSlots.get(i)] = encode(filledSlots.get(i));
    }

    @Override
    public Format.Encoder newEncoder(Traffic traffic, Greeting greeting, Aliases aliases, long seatedTick) {
        return new Revision2Encoder(this, traffic, aliases, seatedTick, greeting.ack());
    }

    /** Lists the changes of a run of objects, for a viewer that has had them through the two sends before. */
    void writeChanges(int[] held, int fromNetId, int toNetId, Standpoint standpoint) {
        for (int netId = fromNetId; netId < toNetId; ) {
            int slot = held[netId];
            long entry = entries[slot];
            if (entry == UNCHANGED) {
                netId++;
                continue;
            }
            if (entry == PERSONAL) {
                writeForOne(netId, slot, true, standpoint);
            } else if (entry == IN_BUFFER) {
                list.open(netId);
                frame.copy(longEntries, startsBytes[slot], lengthsBits[slot]);
            } else {
                list.add(netId, entry);
            }
            netId = list.addRun(entries, held, toNetId);
        }
    }

    /** Lists an object's change, if it has one, for a viewer that has it as of the send before, but not its steps. */
    void writeAfresh(int netId, int slot, Standpoint standpoint) {
        if (entries[slot] != UNCHANGED) writeForOne(netId, slot, false, standpoint);
    }

    private void writeForOne(int netId, int slot, boolean isInStep, Standpoint standpoint) {
        Baseline baseline = requireNonNull(baselines[slot]);
        Face face = table.at(slot).publicFace();
        list.add(netId, writer.write(baseline, face, table.send() - 1, isInStep && baseline.isSteady(), standpoint));
    }

    @Override
    void charge(int slot, Standpoint standpoint) {
        if (entries[slot] == UNCHANGED || entries[slot] == PERSONAL) return;
        Baseline baseline = requireNonNull(baselines[slot]);
        if (baseline.isSteady() && baseline.onCourse() != 0) baseline.chargeOnCourse(standpoint);
        else writer.write(baseline, table.at(slot).publicFace(), table.send() - 1, baseline.isSteady(), standpoint);
    }

    private long encode(int slot) {
        Baseline baseline = baselines[slot];
        if (baseline == null) return UNCHANGED; // It is a spectator's player, which no other viewer holds.
        Face face = table.at(slot).publicFace();
        long previousSend = table.send() - 1;
        baseline.advance(face, previousSend, table.send());
        // After a rest, the viewers that have come since don't have the steps that the others have.
        boolean hasSteps = baseline.isSteady();
        long piece = hasSteps ? baseline.onCourse() : 0;
        if (piece != 0) return piece;
        if (baseline.type.hasPersonalChange(face, previousSend)) return PERSONAL;

        BitWriter entry = writer.write(baseline, face, previousSend, hasSteps, Standpoint.SHARED);
        piece = ChangedList.asPiece(entry);
        if (piece != 0) return piece;
        startsBytes[slot] = longEntries.lengthBytes();
        lengthsBits[slot] = Math.toIntExact(entry.lengthBits());
        entry.pad();
        longEntries.copy(entry, 0, lengthsBits[slot]);
        longEntries.pad();
        return IN_BUFFER;
    }

    private void restart(int slot) {
        Replica replica = table.find(slot);
        if (replica != null) baselines[slot] = new Baseline(format.typeOf(replica), replica.publicFace());
    }

    private void grow(int capacity) {
        baselines = Arrays.copyOf(baselines, capacity);
        entries = new long[capacity];
        Arrays.fill(entries, UNCHANGED);
        startsBytes = new int[capacity];
        lengthsBits = new int[capacity];
    }
}
