package dev.tickwire.redis.drill;

import static dev.tickwire.redis.Await.eventually;
import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tickwire.client.JoinException;
import dev.tickwire.client.Wire;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;

/** Bots that keep joining through the balancer on either wire, making a few moves, and leaving. */
final class Roamers {
    private static final int COUNT = 8;

    /** With none, they would take all of the processors, and the nodes would miss their renewals. */
    private static final Executor AFTER_A_REST = CompletableFuture.delayedExecutor(400, MILLISECONDS);

    /** Nobody stays in these, so they keep ending and being made again. */
    private static final List<Wish> HAUNTS =
            List.of(Wish.forPool("open"), Wish.forPool("open"), Wish.forRoom("den-1"), Wish.forRoom("den-2"));

    private final Crowd crowd;
    private final String url;
    private final List<Wish> homes;
    private final List<CompletableFuture<Void>> journeys;
    private final Queue<CompletableFuture<Void>> visits = new ConcurrentLinkedQueue<>();
    private final Queue<JoinException> refusals = new ConcurrentLinkedQueue<>();
    private final AtomicInteger played = new AtomicInteger();
    private volatile List<Version> versions = List.of(Version.OLD);
    private volatile boolean isOver;

    /** @param homes where others stay, and these drop in */
    Roamers(Crowd crowd, String url, List<Wish> homes) {
        this.crowd = crowd;
        this.url = url;
        this.homes = homes;
        journeys = Stream.generate(this::roam).limit(COUNT).toList();
    }

    void useVersions(List<Version> versions) {
        this.versions = versions;
    }

    /** Waits until some more have come and gone. */
    void awaitVisits() {
        int goal = played.get() + COUNT;
        eventually(() -> assertThat(played).as("the roamers' visits").hasValueGreaterThanOrEqualTo(goal));
    }

    /** Lets each finish its visit. */
    void stop() {
        isOver = true;
    }

    void awaitStop() {
        stop();
        Crowd.awaitAll(journeys);
        Crowd.awaitAll(List.copyOf(visits));
    }

    List<JoinException> refusals() {
        return List.copyOf(refusals);
    }

    /** One that is stuck at a paused or dead node makes way for another, or soon nobody would be joining. */
    private CompletableFuture<Void> roam() {
        if (isOver) return completedFuture(null);
        CompletableFuture<Void> visit = visit();
        visits.add(visit);
        return visit.copy().completeOnTimeout(null, 1, SECONDS).thenComposeAsync(done -> roam(), AFTER_A_REST);
    }

    private CompletableFuture<Void> visit() {
        Wish wish = anyOf(anyOf(List.of(HAUNTS, HAUNTS, homes)))
                .on(anyOf(List.of(Wire.values())))
                .builtFor(anyOf(versions));
        return crowd.knock(url, wish)
                .thenCompose(bot ->
                        bot.play(ThreadLocalRandom.current().nextInt(1, 6)).thenRun(bot::leave))
                .thenRun(played::incrementAndGet)
                .exceptionally(failure -> {
                    refusals.add(Crowd.refusalIn(failure));
                    return null;
                });
    }

    private static <T> T anyOf(List<T> choices) {
        return choices.get(ThreadLocalRandom.current().nextInt(choices.size()));
    }
}
