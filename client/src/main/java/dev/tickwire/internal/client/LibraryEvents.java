package dev.tickwire.internal.client;

import dev.tickwire.client.Fields;
import dev.tickwire.client.GameObject;
import dev.tickwire.internal.wire.Schema;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Reads what the library's own events tell, among those of one update. One that has another shape tells nothing. */
record LibraryEvents(List<GameObject> all) {
    private static final Set<String> HIDDEN = Set.of(Schema.ROUND_TRIP, Schema.COMMAND_BACKLOG, Schema.SEAT_RESUMED);

    /** Tells whether a type of event is for the client itself, and no listener. */
    static boolean isHidden(String type) {
        return HIDDEN.contains(type);
    }

    List<GameObject> forListeners() {
        return all.stream().filter(event -> !isHidden(event.type())).toList();
    }

    Optional<Duration> roundTrip() {
        return of(Schema.ROUND_TRIP)
                .flatMap(event -> field(event, "ms", Number.class).stream())
                .reduce((older, newer) -> newer)
                .map(ms -> Duration.ofMillis(ms.longValue()));
    }

    /** Returns the reasons for refusals, by the wire's numbers for the commands. */
    Map<Integer, String> reasons() {
        return reasonsBy("command", of(Schema.REFUSED));
    }

    /** Returns those that a drop may have kept from the client, by how far each lies before the last command consumed. */
    Map<Integer, String> missedReasons() {
        return reasonsBy(
                "ago",
                of(Schema.SEAT_RESUMED)
                        .flatMap(event -> field(event, "refusals", List.class).stream())
                        .flatMap(items -> ((List<?>) items).stream())
                        .filter(Fields.class::isInstance)
                        .map(Fields.class::cast));
    }

    private static Map<Integer, String> reasonsBy(String key, Stream<? extends Fields> refusals) {
        Map<Integer, String> reasons = new HashMap<>();
        refusals.forEach(refusal -> field(refusal, key, Integer.class)
                .ifPresent(number ->
                        field(refusal, "reason", String.class).ifPresent(reason -> reasons.put(number, reason))));
        return reasons;
    }

    private Stream<GameObject> of(String type) {
        return all.stream().filter(event -> event.type().equals(type));
    }

    private static <T> Optional<T> field(Fields fields, String name, Class<T> type) {
        if (!fields.names().contains(name)) return Optional.empty();
        return Optional.of(fields.get(name)).filter(type::isInstance).map(type::cast);
    }
}
