package dev.tickwire.internal.engine;

/** Lets something happen at a rate, and in bursts, in game time. */
final class RateLimit {
    /** Forgives the rounding of intervals that are no whole number of ticks. */
    private static final double SLACK_TICKS = 1e-4;

    private final double intervalTicks;
    private final double burstTicks;

    /** The tick by which all that has been allowed would have happened, had it come evenly. */
    private double paidUntilTick;

    RateLimit(double perSecond, double burst, int tickRate) {
        intervalTicks = tickRate / perSecond;
        burstTicks = Double.isInfinite(perSecond) ? 0 : (Math.max(1, burst) - 1) * intervalTicks;
    }

    boolean tryTake(long tick) {
        if (paidUntilTick - tick > burstTicks + SLACK_TICKS) return false;
        paidUntilTick = Math.max(paidUntilTick, (double) tick) + intervalTicks;
        return true;
    }
}
