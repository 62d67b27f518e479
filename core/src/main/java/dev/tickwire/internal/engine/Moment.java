package dev.tickwire.internal.engine;

/** A point in an instance's time. */
public record Moment(long tick, long microsIntoTick) {}
