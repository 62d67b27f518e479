package dev.tickwire.internal.engine;

import static java.util.Objects.requireNonNull;

import dev.tickwire.Applicant;
import dev.tickwire.Identity;
import dev.tickwire.Refusal;
import dev.tickwire.internal.Bridge;
import dev.tickwire.internal.model.GameModel;
import dev.tickwire.internal.model.Mapping;
import dev.tickwire.internal.replication.Format;
import dev.tickwire.internal.wire.CloseCode;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.Function;

/** Asks a game whether a client may have a seat. */
public final class Admission {
    private Admission() {}

    /** Never throws: the future fails with what the game's code threw, and is not wrapped in a CompletionException. */
    public static CompletableFuture<Identity> decide(
            GameModel game, String token, String kind, boolean asksForDebug, Map<String, Object> fields) {
        Function<Applicant, ? extends CompletionStage<Identity>> admission =
                game.settings().admission();
        if (admission == null) return CompletableFuture.completedFuture(Identity.anonymous());
        CompletableFuture<Identity> decision = new CompletableFuture<>();
        CompletableFuture.completedStage(fields)
                .thenApply(plain -> game.join().bind(plain, Mapping.Sender.UNSEATED))
                .thenCompose(join -> admission.apply(Bridge.get().applicant(token, kind, asksForDebug, join)))
                .thenApply(identity ->
                        requireNonNull(identity, "The admission gave null. Give an Identity, or throw a Refusal."))
                .whenComplete((identity, failure) -> {
                    if (failure == null) decision.complete(identity);
                    else decision.completeExceptionally(Objects.requireNonNullElse(failure.getCause(), failure));
                });
        return decision;
    }

    public static int closeCode(Refusal refusal, Format format) {
        return CloseCode.isOfGame(refusal.code()) ? refusal.code() : format.refusedJoinCode();
    }
}
