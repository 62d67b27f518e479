package dev.tickwire.internal.replication;

import dev.tickwire.internal.model.Ints;
import java.util.ArrayDeque;

/** One client's place in replication: what it holds, and what waits for it. */
public final class Viewer {
    final Replica own;
    final FrameSink sink;
    final Format.Encoder encoder;

    /** The number of the first event that was emitted late enough to be for this viewer. */
    final long firstEvent;

    final Ints held = new Ints();
    final ArrayDeque<Event> waitingEvents = new ArrayDeque<>();
    int lostEvents;
    long lastSend;
    long lastReadyTick;

    /** Whether its last update left no object out for lack of room. */
    boolean isFilled;

    private long consumed;
    private volatile long acknowledged;

    Viewer(Replica own, FrameSink sink, Format.Encoder encoder, long firstEvent, long seatedTick) {
        this.own = own;
        this.sink = sink;
        this.encoder = encoder;
        this.firstEvent = firstEvent;
        this.lastReadyTick = seatedTick;
        held.add(ObjectTable.INSTANCE_SLOT);
    }

    /** Counts a command, applied or refused, and returns its number, from 0. */
    public long consumeCommand() {
        return consumed++;
    }

    /** Returns how many commands the client has been told are consumed. Any thread may ask. */
    public long acknowledged() {
        return acknowledged;
    }

    /** Returns the last tick on which it had room for an update. */
    public long lastReadyTick() {
        return lastReadyTick;
    }

    /** Call this before the ack goes out, because the client may send more as soon as it has it. */
    long acknowledge() {
        if (acknowledged != consumed) acknowledged = consumed;
        return consumed;
    }
}
