package dev.tickwire.internal.engine;

/**
 * Each node of a cluster has a slot, which is the first byte of its instances' ids and of its resume tokens. So any node can tell
 * where a seat is without asking the directory.
 */
public final class Slots {
    public static final int COUNT = 256;
    /** That of a server which is in no cluster. */
    public static final int NONE = -1;

    private static final int SHIFT = Integer.SIZE - Byte.SIZE;

    private Slots() {}

    public static long inInstanceId(int slot, int random) {
        return Integer.toUnsignedLong(slot == NONE ? random : slot << SHIFT | random >>> Byte.SIZE);
    }

    /** An id that is too large has a slot that no node has. */
    public static int ofInstance(long id) {
        return (int) (id >>> SHIFT);
    }

    static void markToken(int slot, byte[] token) {
        if (slot != NONE) token[0] = (byte) slot;
    }

    public static int ofToken(byte[] token) {
        return Byte.toUnsignedInt(token[0]);
    }
}
