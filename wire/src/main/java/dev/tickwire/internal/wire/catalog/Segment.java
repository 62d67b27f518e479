package dev.tickwire.internal.wire.catalog;

/**
 * Where an entity was at tick {@code t0}. What its kind of position doesn't send is zero.
 *
 * @param velocity in units per tick
 * @param epoch changes at each teleport
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared, and never changed once read.
public record Segment(double[] position, double[] velocity, long t0, int epoch) {}
