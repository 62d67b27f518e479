package dev.tickwire.internal.wire.catalog;

/**
 * Segments and states that are already encoded, picked from one buffer by rising netId. An object's <em>entry</em> says
 * where in the buffer its segment and then its state lie, and leaves the sign bit to the caller. This is refilled without
 * allocating.
 */
public final class Changes {
    /** A short record is copied as two longs, so the buffer must go on this far past the start of its last one. */
    public static final int SLACK_BYTES = 2 * Long.BYTES;

    private static final int SEGMENT_SHIFT = 27;

    int[] netIds = {};
    long[] entries = {};
    int count;

    public static long entry(int start, int segmentBytes, int stateBytes) {
        assert segmentBytes < 1 << (Integer.SIZE - SEGMENT_SHIFT) && stateBytes < 1 << SEGMENT_SHIFT;
        return (long) start << Integer.SIZE | (long) segmentBytes << SEGMENT_SHIFT | stateBytes;
    }

    static int start(long entry) {
        return (int) (entry >>> Integer.SIZE) & Integer.MAX_VALUE;
    }

    static int segmentBytes(long entry) {
        return (int) entry >>> SEGMENT_SHIFT;
    }

    static int stateBytes(long entry) {
        return (int) entry & ((1 << SEGMENT_SHIFT) - 1);
    }

    /**
     * Picks the objects that have a segment or a state from a run of keys, and tells whether any entry has its sign bit.
     *
     * @param netIdMask takes a key to its netId
     */
    public boolean pick(long[] byNetId, int[] keys, int from, int to, int netIdMask) {
        int candidates = to - from;
        if (entries.length < candidates) {
            netIds = new int[candidates * 2];
            entries = new long[candidates * 2];
        }
        // A loop that does nothing else lets the processor wait for many of these scattered reads at once.
        long[] picked = entries;
        for (int i = 0; i < candidates; i++) picked[i] = byNetId[keys[from + i] & netIdMask];

        // Which objects have changed is hard to predict, so this one has no branch.
        int[] ids = netIds;
        int kept = 0;
        long any = 0;
        for (int i = 0; i < candidates; i++) {
            long entry = picked[i];
            any |= entry;
            picked[kept] = entry;
            ids[kept] = keys[from + i] & netIdMask;
            kept += (int) (-(entry & 0xffff_ffffL) >>> 63);
        }
        count = kept;
        return any < 0;
    }
}
