package dev.tickwire.internal.wire.catalog;

/** Records that are already encoded, picked from one buffer by rising netId. It is refilled without allocating. */
public final class Records {
    /** A short record is copied as two longs, so the buffer must go on this far past the start of its last one. */
    public static final int SLACK_BYTES = 2 * Long.BYTES;

    int[] netIds = {};
    int[] starts = {};
    int[] lengths = {};
    int count;
    int totalBytes;

    /** Empties it, and makes room for so many calls to {@link #add}. */
    public void clear(int capacity) {
        count = 0;
        totalBytes = 0;
        if (netIds.length >= capacity) return;
        netIds = new int[capacity * 2];
        starts = new int[capacity * 2];
        lengths = new int[capacity * 2];
    }

    /** Adds a record, unless it is empty. Which are is hard to predict, so this has no branch. */
    public void add(int netId, int start, int length) {
        netIds[count] = netId;
        starts[count] = start;
        lengths[count] = length;
        totalBytes += length;
        count += -length >>> 31;
    }
}
