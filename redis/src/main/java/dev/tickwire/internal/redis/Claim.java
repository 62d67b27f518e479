package dev.tickwire.internal.redis;

import static java.util.Objects.requireNonNull;

import dev.tickwire.internal.seating.Destination;
import dev.tickwire.internal.seating.Passage;
import dev.tickwire.internal.wire.CloseCode;
import dev.tickwire.internal.wire.ProtocolException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** One join's question to Redis, and whatever the answer has claimed for it. The ledger's lock guards it. */
final class Claim implements Passage {
    /** This leaves a client time to be told, within the usual helloDeadline. */
    private static final long PATIENCE_MS = 2000;

    private final Ledger ledger;
    private final Destination destination;
    private final List<String> atStake;
    private final CompletableFuture<?> granted;
    private @Nullable Registration registration;
    private @Nullable String promise;
    private boolean isOver;

    Claim(Keeper keeper, Destination destination, Question question, Supplier<Status> status) {
        ledger = keeper.ledger;
        this.destination = destination;
        atStake = question.atStake();
        synchronized (ledger) {
            ledger.beginAsking(atStake);
            granted = keeper.ask(current -> {
                        registration = current;
                        return current.run(Script.SEAT, question.arguments(status.get()));
                    })
                    .orTimeout(PATIENCE_MS, TimeUnit.MILLISECONDS)
                    .handle(this::judge);
        }
    }

    static ProtocolException unreachable() {
        return new ProtocolException(CloseCode.TRY_LATER, "the cluster's directory is out of reach for now");
    }

    static ProtocolException moved(String url) {
        return new ProtocolException(CloseCode.MOVED, url);
    }

    /** Returns true, or throws the refusal. */
    private boolean judge(@Nullable JsonNode answer, @Nullable Throwable failure) {
        synchronized (ledger) {
            ProtocolException refusal = answer == null ? unreachable() : refusalIn(answer);
            // With no answer, the script may have run or may yet. Either way it comes before the retraction.
            if (answer == null || refusal == null) ledger.noteClaimed(atStake);
            if (answer != null) promise = answer.path("promise").asString(null);
            if (isOver) ledger.endAsking(List.of(), promise);
            if (refusal == null) return true;
            abandon();
            throw refusal;
        }
    }

    private static @Nullable ProtocolException refusalIn(JsonNode answer) {
        return switch (Registration.verdictOf(answer)) {
            case "here" -> null;
            case "moved" -> moved(answer.path("url").asString());
            case "otherSchema" ->
                new ProtocolException(
                        CloseCode.OUT_OF_DATE, "the seat that this client asks for is in another version of the game");
            case "late" ->
                new ProtocolException(CloseCode.TRY_LATER, "the node that has this seat is out of touch for now");
            default -> new ProtocolException(CloseCode.TRY_LATER, "the cluster's directory is being filled again");
        };
    }

    @Override
    public CompletableFuture<?> granted() {
        return granted;
    }

    /** No report can count the seat as well as its promise, since both change under one lock. */
    @Override
    public <T> T enter(Function<Destination, T> action) {
        synchronized (ledger) {
            try {
                // The process may have been paused since the answer came.
                if (!requireNonNull(registration).isLeased()) throw unreachable();
                return action.apply(destination);
            } finally {
                abandon();
            }
        }
    }

    @Override
    public void abandon() {
        synchronized (ledger) {
            if (!isOver) ledger.endAsking(atStake, promise);
            isOver = true;
        }
    }
}
