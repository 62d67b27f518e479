package dev.tickwire.redis.drill;

import static dev.tickwire.redis.Await.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tickwire.client.Client;
import dev.tickwire.client.Closing;
import dev.tickwire.client.Outcome;
import dev.tickwire.client.Status;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;

/** One real client's stay in one seat, and all that it saw there. */
final class Bot {
    final Wish wish;
    final Client client;
    final long knockedNanos = System.nanoTime();

    private final List<Status> statuses = new CopyOnWriteArrayList<>();
    private final List<String> mishaps = new CopyOnWriteArrayList<>();
    private volatile long seatedNanos;
    private volatile long lastPlayedNanos;
    private volatile int moves;
    private volatile boolean hasLeft;

    private Bot(Wish wish, Client client) {
        this.wish = wish;
        this.client = client;
        client.onStatus(statuses::add);
    }

    static CompletableFuture<Bot> join(Wish wish, Client client) {
        Bot bot = new Bot(wish, client);
        return client.connectAsync(Map.of("pool", wish.pool())).thenApply(seated -> {
            bot.seatedNanos = System.nanoTime();
            bot.lastPlayedNanos = bot.seatedNanos;
            return bot;
        });
    }

    /** Makes each move when the last has been answered. It completes after that many, or when its client has ended. */
    CompletableFuture<Void> play(int count) {
        CompletableFuture<Void> done = new CompletableFuture<>();
        move(count, done);
        return done;
    }

    @SuppressWarnings("FutureReturnValueIgnored") // An outcome's future never fails.
    private void move(int left, CompletableFuture<Void> done) {
        long sentNanos = System.nanoTime();
        client.send("move").thenAcceptAsync(outcome -> {
            if (outcome.ok()) countMove(sentNanos);
            else if (outcome.status() == Outcome.Status.REFUSED) mishaps.add("a move was refused: " + outcome.reason());
            if (outcome.ok() && left > 1) move(left - 1, done);
            else done.complete(null);
        });
    }

    private synchronized void countMove(long sentNanos) {
        lastPlayedNanos = sentNanos;
        moves++;
        int counted = client.latest().me().getInt("moves");
        if (counted != moves) mishaps.add("the game counted %d of its %d moves".formatted(counted, moves));
    }

    /** Waits until a move that it makes from now on has been applied. */
    void awaitMove() {
        long nowNanos = System.nanoTime();
        eventually(() -> assertThat(lastPlayedNanos - nowNanos)
                .as("a new move by %s", this)
                .isPositive());
    }

    Closing awaitEnd() {
        eventually(() -> assertThat(client.closed()).as("the end of %s", this).isDone());
        return client.closed().join();
    }

    void leave() {
        hasLeft = true;
        client.close();
    }

    String node() {
        return client.latest().instance().getString("node");
    }

    long instanceId() {
        return client.instanceId();
    }

    long seatedNanos() {
        return seatedNanos;
    }

    /** Returns a time at which it surely still had its seat. */
    long lastPlayedNanos() {
        return lastPlayedNanos;
    }

    /** Tells whether it never dropped, had each move applied once, and has ended only by its own choice or with its match. */
    boolean wasLeftInPeace() {
        Closing end = client.closed().getNow(null);
        boolean endedWell =
                end == null || (end.code() == 1000 && (hasLeft || end.reason().equals(Match.FINISHED)));
        return endedWell
                && mishaps.isEmpty()
                && List.of(Status.CONNECTING, Status.CONNECTED, Status.CLOSED).containsAll(statuses);
    }

    @Override
    public String toString() {
        Closing end = client.closed().getNow(null);
        return "the bot with %s, in %d on %s: %s %s %s"
                .formatted(
                        wish,
                        instanceId(),
                        node(),
                        statuses,
                        mishaps,
                        end == null ? "" : end.code() + " " + end.reason());
    }
}
