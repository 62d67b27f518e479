package dev.tickwire.internal.replication;

/** The bytes that one viewer may still be sent under a game's cap. It goes into debt by what an update overshoots. */
final class Allowance {
    /** The most that is saved up. */
    private static final double BURST_SECONDS = 0.25;

    /** What can't be held back uses up no more than this share, so that a flood of it leaves something for the rest. */
    private static final double MOST_FOR_THE_URGENT = 0.75;

    private static final double LEARNING_RATE = 0.25;

    private final double bytesPerTick;
    private final double mostBytes;
    private double bytes;
    private long refilledTick;
    private double refillBytes;

    /** What the wire has lately made of a byte of {@link Face#changeBytes}. */
    private double bytesPerEstimate = 1;

    private double appearingBytes;
    private double estimates;
    private boolean isOldestsTurn = true;

    Allowance(int bytesPerSecond, int tickRate, int sendRate, long tick) {
        bytesPerTick = (double) bytesPerSecond / tickRate;
        mostBytes = bytesPerSecond * Math.max(BURST_SECONDS, 1.0 / sendRate);
        bytes = mostBytes;
        refilledTick = tick;
    }

    /** Begins an update. */
    void refill(long tick) {
        refillBytes = (tick - refilledTick) * bytesPerTick;
        refilledTick = tick;
        bytes = Math.min(mostBytes, bytes + refillBytes);
        appearingBytes = 0;
        estimates = 0;
    }

    /** Tells whether this update may bring objects and changes. If so it has at least one of each that waits. */
    boolean isOpen() {
        return bytes > 0;
    }

    /** New objects get half, so that neither they nor the changes can crowd the other out. */
    long forAppearances() {
        return (long) (bytes / 2);
    }

    /** Says yes every other time, when the oldest object that waits to appear goes ahead of the nearest. */
    boolean takeOldestsTurn() {
        isOldestsTurn = !isOldestsTurn;
        return isOldestsTurn;
    }

    void spendOnAppearances(double spentBytes) {
        appearingBytes = spentBytes;
    }

    /** Takes on a change, unless there is no room left for it. */
    boolean trySpend(long estimate) {
        boolean fits = estimates == 0 ? isOpen() : appearingBytes + (estimates + estimate) * bytesPerEstimate <= bytes;
        if (fits) estimates += estimate;
        return fits;
    }

    /** Ends an update with its real size, and that of what in it could not be held back. */
    void settle(double sentBytes, double countedBytes) {
        double urgentBytes = estimates == 0 && appearingBytes == 0 ? sentBytes : countedBytes;
        double otherBytes = sentBytes - urgentBytes;
        bytes -= otherBytes + Math.min(urgentBytes, refillBytes * MOST_FOR_THE_URGENT);
        if (estimates == 0) return;
        bytesPerEstimate += LEARNING_RATE * (Math.max(1, otherBytes - appearingBytes) / estimates - bytesPerEstimate);
    }
}
