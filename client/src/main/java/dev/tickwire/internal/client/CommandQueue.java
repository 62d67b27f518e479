package dev.tickwire.internal.client;

import dev.tickwire.client.GameObject;
import dev.tickwire.client.Outcome;
import dev.tickwire.internal.wire.Schema;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Sends commands in order, never too far ahead of the ack, and settles each. The session's lock guards it. */
final class CommandQueue {
    static final int MAX_WAITING = 4096;

    private static final Outcome APPLIED = new Result(Outcome.Status.APPLIED, "");

    private final Link link;
    private final CallQueue completions;
    private final Queue<Command> unacked = new ArrayDeque<>();
    private final Queue<Command> waiting = new ArrayDeque<>();

    /** The number, mod 256, of the oldest unacked command. */
    private int oldest;

    private @Nullable Outcome afterClose;

    private static final class Command {
        final byte[] message;
        final CompletableFuture<Outcome> outcome = new CompletableFuture<>();

        Command(byte[] message) {
            this.message = message;
        }
    }

    private record Result(Status status, String reason) implements Outcome {
        @Override
        public String toString() {
            return reason.isEmpty() ? status.name() : status + ": " + reason;
        }
    }

    CommandQueue(Link link, CallQueue completions) {
        this.link = link;
        this.completions = completions;
    }

    CompletableFuture<Outcome> send(byte[] message) {
        if (afterClose != null) return CompletableFuture.completedFuture(afterClose);
        if (waiting.size() >= MAX_WAITING) {
            String reason = MAX_WAITING + " commands are already waiting for the server. Send fewer.";
            return CompletableFuture.completedFuture(new Result(Outcome.Status.REFUSED, reason));
        }
        Command command = new Command(message);
        waiting.add(command);
        transmitWaiting();
        return command.outcome;
    }

    void acknowledge(int ack, List<GameObject> events) {
        Map<Object, Outcome> refusals = new HashMap<>();
        for (GameObject event : events) {
            if (event.type().equals(Schema.REFUSED) && event.names().containsAll(List.of("command", "reason"))) {
                refusals.put(
                        event.get("command"),
                        new Result(Outcome.Status.REFUSED, event.get("reason").toString()));
            }
        }
        for (; oldest != ack && !unacked.isEmpty(); oldest = (oldest + 1) & 0xff) {
            settle(unacked.remove(), refusals.getOrDefault(oldest, APPLIED));
        }
        transmitWaiting();
    }

    void close(String reason) {
        Outcome lost = new Result(Outcome.Status.LOST, reason);
        afterClose = lost;
        while (!unacked.isEmpty()) settle(unacked.remove(), lost);
        while (!waiting.isEmpty()) settle(waiting.remove(), lost);
    }

    private void settle(Command command, Outcome outcome) {
        completions.add(() -> command.outcome.complete(outcome));
    }

    private void transmitWaiting() {
        while (!waiting.isEmpty() && unacked.size() < Schema.MAX_COMMANDS_AHEAD) {
            Command command = waiting.remove();
            unacked.add(command);
            link.send(command.message);
        }
    }
}
