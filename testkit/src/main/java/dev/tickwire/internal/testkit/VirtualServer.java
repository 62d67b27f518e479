package dev.tickwire.internal.testkit;

import dev.tickwire.Game;
import dev.tickwire.Instance;
import dev.tickwire.internal.Bridge;
import dev.tickwire.internal.engine.Engine;
import dev.tickwire.internal.model.GameModel;
import dev.tickwire.internal.seating.Facilities;
import dev.tickwire.internal.session.Venue;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.SplittableRandom;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** One game's real sessions, seating and engines, which all tick together on a {@link Timeline}. */
public final class VirtualServer {
    private static final long NANOS_PER_SECOND = 1_000_000_000;

    public final Timeline time = new Timeline();
    public final GameModel model;
    public final Venue venue;

    private final List<Engine> running = new ArrayList<>();
    private final Map<Long, Instance<?, ?>> everMade = new HashMap<>();
    private final Queue<Throwable> failures = new ConcurrentLinkedQueue<>();
    private final int tickRate;
    private long ticks;
    private boolean isRunning;

    /** Each instance draws from a stream of its own, which depends only on the seed and on how many came before it. */
    public VirtualServer(Game game, SplittableRandom random, int inboundBytesPerSecond) {
        model = Bridge.get().model(game);
        tickRate = model.settings().tickRate();
        SplittableRandom instances = random.split();
        Facilities facilities = new Facilities(
                (engine, rate) -> start(engine),
                random.split(),
                instances::split,
                time::nanos,
                this::callBack,
                this::fail);
        venue = new Venue(model, facilities, inboundBytesPerSecond);
    }

    /** Has the test fail with this, once the tick in hand is over. Any thread may call it. */
    public void fail(Throwable failure) {
        failures.add(failure);
    }

    /** Returns the game's object, even after its end. */
    public @Nullable Instance<?, ?> instance(long id) {
        return everMade.get(id);
    }

    public List<Long> runningIds() {
        return running.stream().map(engine -> engine.charter().id()).toList();
    }

    /** Delivers what is on its way, and lets no time pass. */
    public void flush() {
        runUntilNanos(time.nanos());
    }

    public void tick(int count) {
        runUntilNanos(count == 0 ? time.nanos() : nanosOfTick(ticks + count));
    }

    /** Runs as many ticks as can lie between two sends. */
    public void sync() {
        int sendRate = model.settings().sendRate();
        tick((tickRate + sendRate - 1) / sendRate);
    }

    /** Runs whole ticks, and tells whether the condition came true in time. */
    public boolean runUntil(BooleanSupplier condition, Duration limit) {
        long endNanos = time.nanos() + limit.toNanos();
        flush();
        while (!condition.getAsBoolean()) {
            if (nanosOfTick(ticks + 1) > endNanos) return false;
            tick(1);
        }
        return true;
    }

    public void runUntilNanos(long endNanos) {
        requireIdle();
        isRunning = true;
        try {
            long firstTick = ticks + 1;
            for (long due = nanosOfTick(ticks + 1); due <= endNanos; due = nanosOfTick(ticks + 1)) {
                runTasksUntil(due);
                ticks++;
                stepEngines(ticks == firstTick);
                runTasksUntil(due);
            }
            runTasksUntil(endNanos);
        } finally {
            isRunning = false;
        }
    }

    /** Gives no new seat, and ends every instance. */
    public void stop() {
        venue.directory().close();
        running.forEach(Engine::shutDown);
        running.clear();
    }

    /** Throws if the caller is itself being run by a tick or a task. */
    public void requireIdle() {
        if (isRunning) {
            throw new IllegalStateException(
                    "The test kit was called from the game's code or from a callback. Call it from the test itself.");
        }
    }

    /** What follows a handle's future never runs within a tick. Between ticks it runs at once, or a test would find an old end unheard of. */
    private void callBack(Runnable callback) {
        if (isRunning) time.soon(callback);
        else callback.run();
    }

    @SuppressWarnings("FutureReturnValueIgnored") // It fails only if onCreate threw, which fails the test.
    private void start(Engine engine) {
        running.add(engine);
        engine.call(instance -> everMade.put(engine.charter().id(), instance));
    }

    /** @param mayBeTouched whether the test has had a chance to change the game since the last tick */
    private void stepEngines(boolean mayBeTouched) {
        int kept = 0;
        for (int i = 0; i < running.size(); i++) {
            Engine engine = running.get(i);
            if ((!mayBeTouched && engine.tryRest()) || engine.step()) running.set(kept++, engine);
        }
        while (running.size() > kept) running.remove(running.size() - 1);
    }

    private void runTasksUntil(long endNanos) {
        time.runUntilNanos(endNanos);
        Throwable first = failures.poll();
        if (first != null) throwWithTheRest(first);
    }

    /** Even a checked exception is thrown as it is, so that a test shows the game's own. */
    @SuppressWarnings({"unchecked", "ReferenceEquality"})
    private <T extends Throwable> void throwWithTheRest(Throwable first) throws T {
        for (Throwable other = failures.poll(); other != null; other = failures.poll()) {
            if (other != first) first.addSuppressed(other);
        }
        throw (T) first;
    }

    /** Each is counted from the start, so that rounding doesn't add up. */
    private long nanosOfTick(long tick) {
        return tick / tickRate * NANOS_PER_SECOND + tick % tickRate * NANOS_PER_SECOND / tickRate;
    }
}
