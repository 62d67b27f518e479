package dev.tickwire.internal.cli;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.Map;
import java.util.Queue;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;

/** Brings bots in over a ramp, keeps them playing for a time, and takes them away. */
@SuppressWarnings("FutureReturnValueIgnored") // A task's fault ends the test.
final class LoadTest implements AutoCloseable {
    private static final long LAST_ANSWERS_MILLIS = 2000;

    private final Dialer dialer;
    private final Tally tally;
    private final int size;
    private final Duration ramp;
    private final Duration hold;
    private final SplittableRandom random;
    private final Supplier<Repertoire> repertoire;
    private final Loops loops = new Loops();
    private final Queue<Bot> bots = new ConcurrentLinkedQueue<>();
    private final AtomicInteger endings = new AtomicInteger();
    private final CompletableFuture<Boolean> over = new CompletableFuture<>();

    /** It brings the bots in. A task that comes after the end is dropped. */
    private final ScheduledExecutorService thread =
            new ScheduledThreadPoolExecutor(1, new ThreadPoolExecutor.DiscardPolicy());

    private boolean isRamping;

    /** The repertoire is first asked for when a bot has joined. */
    LoadTest(
            Dialer dialer,
            Tally tally,
            int size,
            Duration ramp,
            Duration hold,
            long seed,
            Supplier<Repertoire> repertoire) {
        this.dialer = dialer;
        this.tally = tally;
        this.size = size;
        this.ramp = ramp;
        this.hold = hold;
        this.random = new SplittableRandom(seed);
        this.repertoire = repertoire;
    }

    /** Returns when the time is up, every bot has ended, or it is stopped. It tells whether the test ran its course. */
    boolean run(Runnable progress) throws InterruptedException {
        soon(() -> add(1));
        // Progress is shown each second for a minute, and then less often.
        for (int shown = 0; ; shown++) {
            try {
                boolean isComplete = over.get(shown < 60 ? 1 : 10, TimeUnit.SECONDS);
                thread.shutdownNow();
                thread.awaitTermination(LAST_ANSWERS_MILLIS, TimeUnit.MILLISECONDS);
                tally.awaitAnswers(LAST_ANSWERS_MILLIS);
                return isComplete;
            } catch (TimeoutException notYet) {
                progress.run();
            } catch (ExecutionException e) {
                if (e.getCause() instanceof Error error) throw error;
                throw (RuntimeException) requireNonNull(e.getCause());
            }
        }
    }

    /** Any thread may call this. */
    void stop() {
        over.complete(false);
    }

    void joined(Bot bot) {
        soon(() -> {
            bot.play(repertoire.get().moves);
            beginRamp();
        });
    }

    void ended() {
        if (endings.incrementAndGet() == size) stop();
        else soon(this::beginRamp);
    }

    /** Returns a task that does nothing once the test is over, and ends the test if it fails. */
    Runnable whileRunning(Runnable task) {
        return () -> {
            try {
                if (!over.isDone()) task.run();
            } catch (RuntimeException | Error e) {
                over.completeExceptionally(e);
            }
        };
    }

    /** Gives up every seat, so that the server holds none for a bot. */
    @Override
    public void close() {
        stop();
        thread.shutdownNow();
        bots.forEach(Bot::leave);
        loops.close();
    }

    private void soon(Runnable task) {
        at(System.nanoTime(), task);
    }

    private void at(long nanos, Runnable task) {
        thread.schedule(whileRunning(task), nanos - System.nanoTime(), TimeUnit.NANOSECONDS);
    }

    /** The first bot goes alone. It loads this JVM's classes, and those behind it would count that as the server's time. */
    private void beginRamp() {
        if (isRamping) return;
        isRamping = true;
        long startNanos = System.nanoTime();
        planArrival(2, startNanos);
        at(startNanos + ramp.plus(hold).toNanos(), () -> over.complete(true));
    }

    private void planArrival(int number, long startNanos) {
        if (number > size) return;
        at(startNanos + ramp.toNanos() / (size - 1) * (number - 1), () -> {
            add(number);
            planArrival(number + 1, startNanos);
        });
    }

    private void add(int number) {
        RandomGenerator own = random.split();
        Map<String, ?> fields = dialer.joinFields(number, "bot" + number, own);
        Bot bot = new Bot(number, this, dialer, tally, own, loops.next());
        bots.add(bot);
        bot.join(fields);
    }
}
