package dev.tickwire.internal.session;

/** The bytes that one client may still send: a bucket that starts full, and holds a second's worth or one whole message. */
final class ByteBudget {
    private final double bytesPerNano;
    private final int depthBytes;
    private double leftBytes;
    private long filledNanos;

    ByteBudget(int bytesPerSecond, int maxMessageBytes, long nowNanos) {
        bytesPerNano = bytesPerSecond / 1e9;
        depthBytes = Math.max(bytesPerSecond, maxMessageBytes);
        leftBytes = depthBytes;
        filledNanos = nowNanos;
    }

    /** Pays for a message that can be refused. One that is refused costs nothing. */
    boolean tryPay(int bytes, long nowNanos) {
        refill(nowNanos);
        if (bytes > leftBytes) return false;
        leftBytes -= bytes;
        return true;
    }

    /** Pays for a message that can't be refused, as far as the budget goes. */
    void drain(int bytes, long nowNanos) {
        if (!tryPay(bytes, nowNanos)) leftBytes = 0;
    }

    private void refill(long nowNanos) {
        leftBytes = Math.min(depthBytes, leftBytes + (nowNanos - filledNanos) * bytesPerNano);
        filledNanos = nowNanos;
    }
}
