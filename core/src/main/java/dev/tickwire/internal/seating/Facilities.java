package dev.tickwire.internal.seating;

import dev.tickwire.internal.engine.Engine;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import java.util.function.ObjIntConsumer;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;

/**
 * What a server or a test gives a game to run on.
 *
 * @param runner starts stepping an engine at a tick rate, and goes on until a step returns false
 * @param secrets for ids, invite codes and resume tokens. It is used from any thread.
 * @param randoms makes each instance's own
 * @param callbacks runs what follows an {@link dev.tickwire.InstanceHandle}'s futures
 * @param onFailure is told of each exception from the game's code, besides the log
 */
public record Facilities(
        ObjIntConsumer<Engine> runner,
        RandomGenerator secrets,
        Supplier<RandomGenerator> randoms,
        LongSupplier nanos,
        Executor callbacks,
        Consumer<Throwable> onFailure,
        Warden warden,
        Neighbours neighbours) {
    /** For a test, which has no load and no cluster. */
    public Facilities(
            ObjIntConsumer<Engine> runner,
            RandomGenerator secrets,
            Supplier<RandomGenerator> randoms,
            LongSupplier nanos,
            Executor callbacks,
            Consumer<Throwable> onFailure) {
        this(runner, secrets, randoms, nanos, callbacks, onFailure, Warden.NONE, Neighbours.NONE);
    }
}
