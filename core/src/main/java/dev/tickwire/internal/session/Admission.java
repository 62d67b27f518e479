package dev.tickwire.internal.session;

import static java.util.Objects.requireNonNull;

import dev.tickwire.Applicant;
import dev.tickwire.Arrival;
import dev.tickwire.Identity;
import dev.tickwire.internal.Bridge;
import dev.tickwire.internal.engine.Charter;
import dev.tickwire.internal.model.GameModel;
import dev.tickwire.internal.model.Mapping;
import dev.tickwire.internal.model.SeatingRules;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * All that a game's own code says of a client before it has a seat.
 *
 * @param roomSettings for a room that it creates
 */
record Admission(Identity identity, String pool, @Nullable Object roomSettings) {
    /**
     * Never throws: the future fails with what the game's code threw, and is not wrapped in a CompletionException.
     *
     * @param query null for a client that only returns to its seat
     */
    @SuppressWarnings("FutureReturnValueIgnored") // Its outcome is the decision's.
    static CompletableFuture<Admission> decide(
            GameModel game, Credentials credentials, Map<String, Object> fields, @Nullable Query query, Peer peer) {
        CompletableFuture<Admission> decision = new CompletableFuture<>();
        CompletableFuture.completedFuture(credentials)
                .thenCompose(shown -> peer.identify(() -> identify(game, shown, fields)))
                .thenApply(identity ->
                        requireNonNull(identity, "The admission gave null. Give an Identity, or throw a Refusal."))
                .thenApply(identity -> place(game, identity, fields, query))
                .whenComplete((admission, failure) -> {
                    if (failure == null) decision.complete(admission);
                    else decision.completeExceptionally(Objects.requireNonNullElse(failure.getCause(), failure));
                });
        return decision;
    }

    private static CompletionStage<Identity> identify(
            GameModel game, Credentials credentials, Map<String, Object> fields) {
        Function<Applicant, ? extends CompletionStage<Identity>> admission =
                game.settings().admission();
        if (admission == null) return CompletableFuture.completedFuture(Identity.anonymous());
        return admission.apply(Bridge.get().applicant(credentials, bind(game, fields)));
    }

    private static Admission place(
            GameModel game, Identity identity, Map<String, Object> fields, @Nullable Query query) {
        SeatingRules rules = game.settings().seating();
        if (query != null && query.creates()) {
            Arrival<?> host = Bridge.get().arrival(bind(game, fields), identity, true, false);
            return new Admission(
                    identity,
                    Charter.ONLY_POOL,
                    requireNonNull(rules.invites()).apply(host).orElse(null));
        }
        if (query == null || !query.needsPool() || rules.poolBy() == null)
            return new Admission(identity, Charter.ONLY_POOL, null);
        Object key = rules.poolBy().apply(Bridge.get().arrival(bind(game, fields), identity, false, query.spectates()));
        return new Admission(
                identity,
                requireNonNull(key, "poolBy gave null. Give a key, or throw a Refusal.")
                        .toString(),
                null);
    }

    private static Record bind(GameModel game, Map<String, Object> fields) {
        return game.join().bind(fields, Mapping.Sender.UNSEATED);
    }
}
