package dev.tickwire.internal.engine;

import java.util.function.Consumer;
import java.util.function.LongSupplier;
import java.util.random.RandomGenerator;

/**
 * What an engine is handed from outside.
 *
 * @param nanos real time, which is only ever reported to clients
 * @param onFailure is told of each exception from the game's code, besides the log
 * @param onOpening is told, on the instance's thread, when it may have come to have a free seat
 */
public record Services(RandomGenerator random, LongSupplier nanos, Consumer<Throwable> onFailure, Runnable onOpening) {}
