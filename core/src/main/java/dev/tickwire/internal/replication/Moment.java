package dev.tickwire.internal.replication;

/** A point in an instance's time. */
public record Moment(long tick, long microsIntoTick) {}
