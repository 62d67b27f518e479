package dev.tickwire.internal.client;

import dev.tickwire.client.Outcome;
import dev.tickwire.internal.wire.Schema;
import java.util.ArrayDeque;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Sends commands in order, never too far ahead of the ack, and settles each. The session's lock guards it. */
final class CommandQueue {
    static final int MAX_WAITING = 4096;

    private static final Outcome APPLIED = new Result(Outcome.Status.APPLIED, 0, "");

    private final Consumer<byte[]> sink;
    private final CallQueue completions;
    private final Queue<Command> unacked = new ArrayDeque<>();
    private final Queue<Command> waiting = new ArrayDeque<>();

    /** The number, mod 256, of the oldest unacked command. */
    private int oldest;

    private boolean isPaused;
    private @Nullable Outcome afterClose;

    private static final class Command {
        final Supplier<byte[]> message;
        final CompletableFuture<Outcome> outcome = new CompletableFuture<>();

        Command(Supplier<byte[]> message) {
            this.message = message;
        }
    }

    CommandQueue(Consumer<byte[]> sink, CallQueue completions) {
        this.sink = sink;
        this.completions = completions;
    }

    CompletableFuture<Outcome> send(Supplier<byte[]> message) {
        if (afterClose != null) return CompletableFuture.completedFuture(afterClose);
        if (waiting.size() >= MAX_WAITING) {
            String reason = MAX_WAITING + " commands are already waiting for the server. Send fewer.";
            return CompletableFuture.completedFuture(new Result(Outcome.Status.REFUSED, 0, reason));
        }
        Command command = new Command(message);
        waiting.add(command);
        transmitWaiting();
        return command.outcome;
    }

    /** Holds commands back until the next ack, which alone can tell what the lost link delivered. */
    void pause() {
        isPaused = true;
    }

    void acknowledge(int ack, Map<Integer, Outcome> refusals) {
        for (; oldest != ack && !unacked.isEmpty(); oldest = (oldest + 1) & 0xff) {
            settle(unacked.remove(), refusals.getOrDefault(oldest, APPLIED));
        }
        if (isPaused) unacked.forEach(command -> sink.accept(command.message.get()));
        isPaused = false;
        transmitWaiting();
    }

    void close(String reason) {
        Outcome lost = new Result(Outcome.Status.LOST, 0, reason);
        afterClose = lost;
        while (!unacked.isEmpty()) settle(unacked.remove(), lost);
        while (!waiting.isEmpty()) settle(waiting.remove(), lost);
    }

    private void settle(Command command, Outcome outcome) {
        completions.add(() -> command.outcome.complete(outcome));
    }

    private void transmitWaiting() {
        while (!isPaused && !waiting.isEmpty() && unacked.size() < Schema.MAX_COMMANDS_AHEAD) {
            Command command = waiting.remove();
            unacked.add(command);
            sink.accept(command.message.get());
        }
    }
}
