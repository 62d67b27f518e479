package dev.tickwire.internal.engine;

import dev.tickwire.internal.guard.Reports;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import java.util.random.RandomGenerator;

/**
 * What an engine is handed from outside.
 *
 * @param nanos real time, which is only ever reported to clients
 * @param onOpening is told, on the instance's thread, when it may have come to have a free seat
 * @param onChange is told, on any thread and under any lock, when its occupancy or metadata may have changed
 */
public record Services(
        RandomGenerator random, LongSupplier nanos, Reports reports, Runnable onOpening, Consumer<Engine> onChange) {}
