package dev.tickwire.internal.redis;

import dev.tickwire.internal.cluster.ClusterSettings;
import dev.tickwire.internal.cluster.Node;
import dev.tickwire.internal.cluster.PublicUrl;
import dev.tickwire.internal.guard.LogThrottle;
import io.lettuce.core.RedisException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import tools.jackson.databind.JsonNode;

/** Keeps the node registered and its ledger said, on a thread of its own. */
final class Keeper {
    private static final Logger LOG = LoggerFactory.getLogger(Keeper.class);
    /** Changes that come within this of a report share the next. */
    private static final Duration REPORT_GAP = Duration.ofMillis(20);

    private static final Duration RETRY_GAP = Duration.ofMillis(250);

    private record Report(
            List<Ledger.Change> changes,
            List<String> kept,
            Status status,
            boolean completes,
            @Nullable Long beatMs) {}

    final Ledger ledger = new Ledger(this::wake);

    private final RedisUrl redis;
    private final PublicUrl self;
    private final Enrolment enrolment;
    private final Supplier<Status> status;
    private final Runnable onNewSlot;
    private final Thread thread = new Thread(this::keepUp, "tickwire-cluster");
    private final Semaphore news = new Semaphore(0);
    private final CountDownLatch stop = new CountDownLatch(1);
    private final Queue<CompletableFuture<?>> listeners = new ConcurrentLinkedQueue<>();
    private final LogThrottle throttle = new LogThrottle(System::nanoTime, 1);

    /** Null while the node is out of the cluster. */
    private volatile @Nullable Registration current;

    private volatile NodeTable nodes = NodeTable.EMPTY;
    private long nextBeatNanos;

    /** The last two are called under the ledger's lock. */
    Keeper(RedisUrl redis, ClusterSettings settings, Supplier<Status> status, Runnable onNewSlot) {
        this.redis = redis;
        this.status = status;
        this.onNewSlot = onNewSlot;
        self = settings.publicUrl();
        enrolment = new Enrolment(redis, settings);
    }

    /** Registers for the first time, or throws. */
    void start() {
        long startNanos = System.nanoTime();
        while (current == null) {
            try {
                register();
            } catch (Enrolment.UrlTaken taken) {
                if (System.nanoTime() - startNanos > taken.patience.toNanos() || !rest(RETRY_GAP)) throw taken;
            } catch (RedisException | CompletionException e) {
                throw new UncheckedIOException(
                        "Could not register with Redis at %s (%s). Check its URL, and that it is running."
                                .formatted(redis, causeOf(e)),
                        new IOException(e));
            }
        }
        LOG.info("Joined the cluster at {} as {}", redis, self.text());
        thread.start();
    }

    int slot() {
        return enrolment.slot();
    }

    NodeTable nodes() {
        return nodes;
    }

    boolean isConnected() {
        return current != null;
    }

    /** Finds the node that has a slot, unless that is this one. Redis is asked only about a slot that no known node has. */
    CompletableFuture<Optional<Node>> otherInSlot(int slot) {
        Optional<Node> known = nodes.otherInSlot(slot);
        if (known.isPresent() || slot == slot()) return CompletableFuture.completedFuture(known);
        return readNodes().thenApply(table -> table.otherInSlot(slot));
    }

    /** Asks Redis something, or fails at once if the node is out of the cluster. */
    <T> CompletableFuture<T> ask(Function<Registration, CompletableFuture<T>> question) {
        Registration registration = current;
        return registration == null
                ? CompletableFuture.failedFuture(new Registration.Lapsed())
                : question.apply(registration);
    }

    CompletableFuture<NodeTable> readNodes() {
        return ask(this::readNodes);
    }

    private CompletableFuture<NodeTable> readNodes(Registration registration) {
        return registration.run(Script.NODES, Map.of()).thenApply(answer -> {
            NodeTable table = NodeTable.of(answer, self);
            nodes = table;
            return table;
        });
    }

    /** Completes when all that the ledger has been told so far is said, or can't be. */
    CompletableFuture<?> told() {
        CompletableFuture<?> told = new CompletableFuture<>();
        listeners.add(told);
        if (current == null) told.complete(null);
        wake();
        return told;
    }

    /** Has a report sent soon. It takes no lock. */
    void wake() {
        if (news.availablePermits() == 0) news.release();
    }

    private void keepUp() {
        Duration gap = REPORT_GAP;
        while (rest(gap)) {
            Registration registration = current;
            try {
                if (registration == null) {
                    register();
                    LOG.info("Registered with Redis at {} again", redis);
                } else {
                    awaitNews();
                    sayAll(registration, false);
                }
                gap = REPORT_GAP;
            } catch (RuntimeException e) {
                dropOut(e);
                gap = registration == null ? RETRY_GAP : Duration.ZERO;
            }
        }
    }

    private void awaitNews() {
        try {
            if (news.tryAcquire(nextBeatNanos - System.nanoTime(), TimeUnit.NANOSECONDS)) news.drainPermits();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void register() {
        int slot = slot();
        Registration registration = enrolment.begin(underLock(status), nodes);
        try {
            synchronized (ledger) {
                if (slot() != slot) onNewSlot.run();
                ledger.startOver();
            }
            nextBeatNanos = System.nanoTime();
            sayAll(registration, true);
            readNodes(registration).join();
            current = registration;
        } catch (RuntimeException e) {
            registration.close();
            throw e;
        }
    }

    private void sayAll(Registration registration, boolean completes) {
        List<CompletableFuture<?>> waiting = List.copyOf(listeners);
        boolean isSaid = false;
        while (!isSaid) isSaid = report(registration, completes);
        waiting.forEach(told -> told.complete(null));
        listeners.removeIf(CompletableFuture::isDone);
    }

    /** Sends one batch, and tells whether that leaves nothing to say. */
    private boolean report(Registration registration, boolean completes) {
        long sentNanos = System.nanoTime();
        boolean beats = sentNanos - nextBeatNanos >= 0;
        Ledger.Batch batch;
        CompletableFuture<JsonNode> answer;
        synchronized (ledger) {
            batch = ledger.takeBatch();
            answer = registration.run(
                    Script.REPORT,
                    new Report(
                            batch.changes(),
                            batch.kept(),
                            status.get(),
                            completes && batch.isLast(),
                            beats ? enrolment.beat.toMillis() : null));
        }
        JsonNode lost = answer.join().path("lost");
        for (JsonNode key : lost) ledger.lose(key.asString());
        if (!lost.isEmpty())
            LOG.warn(
                    "Gave up {} rooms or seats that other nodes have taken while this one was out of touch",
                    lost.size());
        if (beats) {
            registration.noteLeasedUntil(sentNanos + enrolment.lease.toNanos());
            nextBeatNanos = sentNanos + enrolment.beat.toNanos();
            if (!completes) readNodes(registration).join();
        }
        return batch.isLast() && lost.isEmpty();
    }

    private void dropOut(RuntimeException failure) {
        Registration registration = current;
        current = null;
        if (registration != null) registration.close();
        ledger.startOver();
        for (CompletableFuture<?> told = listeners.poll(); told != null; told = listeners.poll()) told.complete(null);
        String ending = registration == null ? throttle.admit(failure.getClass()) : "";
        if (ending == null) return;
        LOG.warn(
                "Out of touch with Redis at {} ({}). Games go on, and new players are refused until it answers{}",
                redis,
                causeOf(failure),
                ending);
        LOG.debug("The failure was", failure);
    }

    private <T> T underLock(Supplier<T> reader) {
        synchronized (ledger) {
            return reader.get();
        }
    }

    /** Tells whether to go on afterwards. */
    private boolean rest(Duration time) {
        try {
            return !stop.await(time.toNanos(), TimeUnit.NANOSECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return false;
        }
    }

    private static String causeOf(Throwable failure) {
        Throwable root = failure;
        while (root.getCause() != null) root = root.getCause();
        return Objects.requireNonNullElse(root.getMessage(), root.toString());
    }

    /** Takes the node's record away, if Redis answers. If not, its lease will. */
    void close() {
        stop.countDown();
        wake();
        try {
            thread.join(RedisUrl.PATIENCE.toMillis());
            ask(registration -> registration.run(Script.LEAVE, Map.of()))
                    .exceptionally(unreachable -> null)
                    .join();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        current = null;
        listeners.forEach(told -> told.complete(null));
        enrolment.close();
    }
}
