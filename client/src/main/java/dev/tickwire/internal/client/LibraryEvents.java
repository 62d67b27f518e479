package dev.tickwire.internal.client;

import dev.tickwire.client.Fields;
import dev.tickwire.client.GameObject;
import dev.tickwire.client.Outcome;
import dev.tickwire.internal.wire.Schema;
import dev.tickwire.internal.wire.catalog.Tick;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Reads what the library's own events tell, among those of one update. One that has another shape tells nothing. Most
 * updates have no event, and then nothing is allocated.
 */
public record LibraryEvents(List<GameObject> all) {
    private static final Set<String> HIDDEN = Set.of(Schema.ROUND_TRIP, Schema.COMMAND_BACKLOG, Schema.SEAT_RESUMED);

    /** Tells whether a type of event is for the client itself, and no listener. */
    public static boolean isHidden(String type) {
        return HIDDEN.contains(type);
    }

    List<GameObject> forListeners() {
        if (all.isEmpty()) return all;
        return all.stream().filter(event -> !isHidden(event.type())).toList();
    }

    Optional<Duration> roundTrip() {
        if (all.isEmpty()) return Optional.empty();
        return of(Schema.ROUND_TRIP)
                .flatMap(event -> field(event, "ms", Number.class).stream())
                .reduce((older, newer) -> newer)
                .map(ms -> Duration.ofMillis(ms.longValue()));
    }

    /** Returns the reasons for refusals, by the wire's numbers for the commands. */
    Map<Integer, String> reasons() {
        if (all.isEmpty()) return Map.of();
        Map<Integer, String> reasons = new HashMap<>();
        by("command", of(Schema.REFUSED)).forEach((command, refusal) -> reasons.put(command, refusal.reason()));
        return reasons;
    }

    /** Returns the refusals that a drop may have kept from the client, by how far each lies before the last command consumed. */
    Map<Integer, Outcome> missedRefusals() {
        if (all.isEmpty()) return Map.of();
        return by(
                "ago",
                of(Schema.SEAT_RESUMED)
                        .flatMap(event -> field(event, "refusals", List.class).stream())
                        .flatMap(items -> ((List<?>) items).stream())
                        .filter(Fields.class::isInstance)
                        .map(Fields.class::cast));
    }

    private static Map<Integer, Outcome> by(String key, Stream<? extends Fields> refusals) {
        Map<Integer, Outcome> outcomes = new HashMap<>();
        refusals.forEach(refusal -> {
            Outcome outcome = new Result(
                    Outcome.Status.REFUSED,
                    field(refusal, "code", Integer.class).orElse(Tick.Ack.REJECTED),
                    field(refusal, "reason", String.class).orElse(""));
            field(refusal, key, Integer.class).ifPresent(number -> outcomes.put(number, outcome));
        });
        return outcomes;
    }

    private Stream<GameObject> of(String type) {
        return all.stream().filter(event -> event.type().equals(type));
    }

    private static <T> Optional<T> field(Fields fields, String name, Class<T> type) {
        if (!fields.names().contains(name)) return Optional.empty();
        return Optional.ofNullable(fields.get(name)).filter(type::isInstance).map(type::cast);
    }
}
