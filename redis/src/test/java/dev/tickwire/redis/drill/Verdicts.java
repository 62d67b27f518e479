package dev.tickwire.redis.drill;

import static dev.tickwire.redis.Await.eventually;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** What must hold after any drill. It goes by what clients and the game saw, and never by what Redis holds. */
final class Verdicts {
    private final Fleet fleet;
    private final Crowd crowd;
    private final Map<String, Strike> strikes = new ConcurrentHashMap<>();

    /** When a node was killed or paused, and when it was known to be well again, if ever. */
    private record Strike(long nanos, long overNanos) {}

    /** A time through which a bot surely had a seat in a room. */
    private record Stay(Bot bot, long fromNanos, long toNanos) {
        boolean isTwinOf(Stay other) {
            return bot.instanceId() != other.bot.instanceId()
                    && Math.max(fromNanos, other.fromNanos) <= Math.min(toNanos, other.toNanos);
        }
    }

    Verdicts(Fleet fleet, Crowd crowd) {
        this.fleet = fleet;
        this.crowd = crowd;
    }

    void noteStruck(NodeProcess node) {
        strikes.put(node.name, new Strike(System.nanoTime(), Long.MAX_VALUE));
    }

    void noteRecovered(NodeProcess node) {
        strikes.compute(node.name, (name, strike) -> new Strike(strike.nanos, System.nanoTime()));
    }

    void assertNoTwinRooms() {
        Map<String, List<Stay>> byRoom = crowd.bots().stream()
                .filter(bot -> !bot.wish.room().isEmpty())
                .map(this::stayOf)
                .collect(groupingBy(stay -> stay.bot.wish.room()));
        byRoom.forEach((room, stays) -> {
            for (Stay stay : stays) {
                assertThat(stays.stream().filter(stay::isTwinOf).map(Stay::bot))
                        .as("those in another %s at the same time as %s", room, stay.bot)
                        .isEmpty();
            }
        });
        // The journals come by pipes, so one may be a moment behind another.
        eventually(() -> assertThat(running().stream().map(Journal.Entry::room).filter(room -> !room.isEmpty()))
                .as("the rooms that are running")
                .doesNotHaveDuplicates());
    }

    /**
     * A node that wakes can't know at once that its room is lost, so those who were there may get in one more move. But it must seat
     * nobody there who knocked later.
     */
    private Stay stayOf(Bot bot) {
        Strike strike = strikes.get(bot.node());
        boolean wasThere = strike != null && bot.knockedNanos < strike.nanos;
        return new Stay(
                bot,
                bot.seatedNanos(),
                wasThere ? Math.min(strike.nanos, bot.lastPlayedNanos()) : bot.lastPlayedNanos());
    }

    /** Call it while nobody joins or leaves. */
    void assertEachListingIsTrue() {
        eventually(() -> {
            Map<Long, Integer> open = running().stream()
                    .filter(entry -> entry.room().isEmpty() && entry.players() < Match.Kind.TABLE.seats)
                    .collect(toMap(Journal.Entry::id, Journal.Entry::players));
            for (NodeProcess node : fleet.nodes()) {
                Map<Long, Integer> listed = listingOf(node).stream()
                        .collect(toMap(
                                item -> item.path("id").asLong(),
                                item -> item.path("players").asInt()));
                assertThat(listed)
                        .as("the players of each instance that %s lists", node)
                        .isNotEmpty()
                        .isEqualTo(open);
            }
            fleet.nodes().forEach(this::joinAllListedBy);
        });
    }

    private void joinAllListedBy(NodeProcess node) {
        Version version = node.version;
        List<CompletableFuture<Bot>> visits = listingOf(node).stream()
                .map(item -> Wish.forInstance(
                        item.path("pool").asString(), item.path("id").asLong()))
                .map(wish -> crowd.visit(node.url(), wish.builtFor(version)))
                .toList();
        assertThat(Crowd.awaitAll(visits)).allMatch(bot -> bot.instanceId() == bot.wish.instance());
    }

    void assertNobodyOnAHealthyNodeWasDisturbed() {
        List<Bot> spared = crowd.bots().stream()
                .filter(bot -> !strikes.containsKey(bot.node()) || bot.knockedNanos > strikes.get(bot.node()).overNanos)
                .toList();
        assertThat(spared).isNotEmpty();
        assertThat(spared.stream().filter(bot -> !bot.wasLeftInPeace()))
                .as("those who were disturbed")
                .isEmpty();
    }

    void assertNoNodeLoggedAnError() {
        for (NodeProcess node : fleet.everStarted()) {
            assertThat(node.output().stream()
                            .filter(line -> line.contains(" ERROR ") || line.startsWith("Exception in")))
                    .as("the errors of %s", node)
                    .isEmpty();
        }
    }

    private List<Journal.Entry> running() {
        return fleet.nodes().stream()
                .flatMap(node -> node.journal.running().stream())
                .toList();
    }

    private static List<JsonNode> listingOf(NodeProcess node) {
        String json = Fleet.get(node.url() + "/" + Match.Kind.TABLE.path + "/instances");
        return JsonMapper.shared().readTree(json).valueStream().toList();
    }
}
