package dev.tickwire.redis.drill;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.tickwire.client.JoinException;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;
import java.util.function.Predicate;

/** Seats bots, and keeps every one that ever had a seat for the {@link Verdicts}. */
final class Crowd implements AutoCloseable {
    /** What a bot waits after a refusal. */
    private static final Executor SOON = CompletableFuture.delayedExecutor(50, MILLISECONDS);

    private final Fleet fleet;
    private final Queue<Bot> bots = new ConcurrentLinkedQueue<>();
    private volatile boolean isClosed;

    Crowd(Fleet fleet) {
        this.fleet = fleet;
    }

    /** Tries once. */
    CompletableFuture<Bot> knock(String url, Wish wish) {
        return Bot.join(wish, wish.clientAt(url, fleet)).thenApply(bot -> {
            bots.add(bot);
            if (isClosed) bot.leave();
            return bot;
        });
    }

    /** Tries for as long as it is told to try later, as a game's page would. */
    CompletableFuture<Bot> insist(String url, Wish wish) {
        return insist(url, wish, refusal -> true);
    }

    /** The same, unless the test says that a refusal is not worth another try. */
    CompletableFuture<Bot> insist(String url, Wish wish, Predicate<JoinException> mayPass) {
        return insistUntil(System.nanoTime() + SECONDS.toNanos(30), url, wish, mayPass);
    }

    private CompletableFuture<Bot> insistUntil(
            long deadlineNanos, String url, Wish wish, Predicate<JoinException> mayPass) {
        return knock(url, wish)
                .exceptionallyComposeAsync(
                        failure -> {
                            JoinException refusal = refusalIn(failure);
                            boolean triesAgain = refusal.code() == 1013
                                    && mayPass.test(refusal)
                                    && !isClosed
                                    && deadlineNanos - System.nanoTime() > 0;
                            return triesAgain
                                    ? insistUntil(deadlineNanos, url, wish, mayPass)
                                    : CompletableFuture.failedFuture(refusal);
                        },
                        SOON);
    }

    /** Seats a bot that then plays until it is ended. */
    CompletableFuture<Bot> settle(String url, Wish wish) {
        return insist(url, wish).thenApply(bot -> {
            var unused = bot.play(Integer.MAX_VALUE);
            return bot;
        });
    }

    /** Seats a bot that makes one move and leaves. */
    CompletableFuture<Bot> visit(String url, Wish wish) {
        return insist(url, wish)
                .thenCompose(bot -> bot.play(1).thenApply(played -> {
                    bot.leave();
                    return bot;
                }));
    }

    List<Bot> bots() {
        return List.copyOf(bots);
    }

    /** Waits for futures that are all under way already. */
    static <T> List<T> awaitAll(List<CompletableFuture<T>> futures) {
        return futures.stream()
                .map(future -> future.orTimeout(60, SECONDS).join())
                .toList();
    }

    static JoinException refusalIn(Throwable failure) {
        Throwable cause = failure instanceof CompletionException ? failure.getCause() : failure;
        if (cause instanceof JoinException refusal) return refusal;
        throw new CompletionException(cause);
    }

    @Override
    public void close() {
        isClosed = true;
        bots.forEach(Bot::leave);
    }
}
