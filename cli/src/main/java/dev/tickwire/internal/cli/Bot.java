package dev.tickwire.internal.cli;

import static java.util.Objects.requireNonNull;

import dev.tickwire.client.Client;
import dev.tickwire.client.GameObject;
import dev.tickwire.client.GameView;
import dev.tickwire.client.Outcome;
import dev.tickwire.internal.client.Protocol;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.random.RandomGenerator;

/** One player in a load test. All that it does is on one event loop. */
@SuppressWarnings(
        "FutureReturnValueIgnored") // A callback only counts, and the test hears of any fault in its own tasks.
final class Bot implements Dialer.Tap {
    private final LoadTest test;
    private final Tally tally;
    private final RandomGenerator random;
    private final Loops.Loop loop;
    private final Protocol protocol;
    private final Client client;
    private long lastUpdateNanos;
    private boolean hasJoined;

    Bot(int number, LoadTest test, Dialer dialer, Tally tally, RandomGenerator random, Loops.Loop loop) {
        this.loop = loop;
        this.test = test;
        this.tally = tally;
        this.random = random;
        protocol = dialer.newProtocol(true);
        client = dialer.newClient(number, protocol, loop, loop, this);
    }

    /** Tells the test when it has joined, and when it has ended. */
    void join(Map<String, ?> fields) {
        at(System.nanoTime(), () -> connect(fields));
    }

    /** Starts to send some commands, each from a random moment so that the bots are not in step. */
    void play(List<Repertoire.Move> moves) {
        at(
                System.nanoTime(),
                () -> moves.forEach(
                        move -> plan(move, System.nanoTime() + nanos(random.nextDouble() / move.perSecond()))));
    }

    void leave() {
        loop.at(System.nanoTime(), client::close);
    }

    private void connect(Map<String, ?> fields) {
        long startNanos = System.nanoTime();
        client.onUpdate(view -> {
            long now = System.nanoTime();
            if (hasJoined) {
                tally.updated(now - lastUpdateNanos);
            } else {
                hasJoined = true;
                tally.joined(now - startNanos, client.instanceId());
                test.joined(this);
            }
            lastUpdateNanos = now;
        });
        client.onClose(closing -> {
            tally.closed(hasJoined, closing);
            test.ended();
        });
        tally.started();
        client.connectAsync(fields);
    }

    @Override
    public void sending(byte[] message) {
        tally.sent(message.length);
    }

    @Override
    public void received(byte[] message) {
        tally.received(message.length);
    }

    /** Beats are even, and a command goes a little after each, or else it would always meet the same part of a tick. */
    private void plan(Repertoire.Move move, long beatNanos) {
        long dueNanos = beatNanos + nanos(random.nextDouble() * Math.min(0.1, 0.5 / move.perSecond()));
        at(dueNanos, () -> send(move, beatNanos, dueNanos));
    }

    private void send(Repertoire.Move move, long beatNanos, long dueNanos) {
        if (client.status().isFinal()) return;
        GameView view = client.latest();
        Map<String, ?> params = new RandomValues(random, (int) view.tick(), () -> someId(view)).of(move.params);
        long sentNanos = System.nanoTime();
        tally.commanded(move.name, sentNanos - dueNanos);
        CompletableFuture<Outcome> answered = client.send(move.name, params).thenApply(outcome -> {
            move.learnFrom(outcome.reason());
            tally.answered(move.name, outcome, System.nanoTime() - sentNanos);
            return outcome;
        });
        if (move.restSeconds() == 0) planNext(move, beatNanos, sentNanos);
        else answered.thenRun(() -> planNext(move, beatNanos, System.nanoTime() + nanos(move.restSeconds())));
    }

    /** Beats that were missed are not made up for. */
    private void planNext(Repertoire.Move move, long beatNanos, long earliestNanos) {
        long next = beatNanos + nanos(1 / move.perSecond());
        plan(move, next - earliestNanos > 0 ? next : earliestNanos);
    }

    /** A schema doesn't say what a reference is to, so it may be to anything in view. */
    private int someId(GameView view) {
        List<GameObject> objects = new ArrayList<>(view.players());
        requireNonNull(protocol.outline()).entityTypes().forEach(type -> objects.addAll(view.entities(type)));
        objects.removeIf(object -> !object.names().contains("id"));
        if (objects.isEmpty()) return 0;
        return objects.get(random.nextInt(objects.size())).get("id") instanceof Integer id ? Math.max(0, id) : 0;
    }

    private void at(long nanos, Runnable task) {
        loop.at(nanos, test.whileRunning(task));
    }

    /** No wait is long enough to overflow the clock. */
    private static long nanos(double seconds) {
        return (long) (Math.min(seconds, 1e9) * 1e9);
    }
}
