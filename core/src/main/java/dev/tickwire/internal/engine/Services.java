package dev.tickwire.internal.engine;

import dev.tickwire.internal.guard.Reports;
import java.util.function.LongSupplier;
import java.util.random.RandomGenerator;

/**
 * What an engine is handed from outside.
 *
 * @param nanos real time, which is only ever reported to clients
 * @param onOpening is told, on the instance's thread, when it may have come to have a free seat
 */
public record Services(RandomGenerator random, LongSupplier nanos, Reports reports, Runnable onOpening) {}
