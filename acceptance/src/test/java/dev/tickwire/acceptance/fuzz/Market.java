package dev.tickwire.acceptance.fuzz;

import static java.util.Map.entry;

import dev.tickwire.Game;
import dev.tickwire.acceptance.Speech;
import dev.tickwire.acceptance.Tether;
import dev.tickwire.client.Client;
import dev.tickwire.internal.client.CatalogCache;
import dev.tickwire.internal.testkit.VirtualServer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;

/** A virtual server of the {@link Bazaar}, and what the real client and it say to each other. */
public final class Market {
    static final Map<String, Object> WARE = new TreeMap<>(Map.of("price", 12, "label", "pôt"));
    static final Map<String, Object> JOIN = new TreeMap<>(Map.ofEntries(
            entry("name", "Ådå"),
            entry("guild", "WEAVERS"),
            entry("isNew", true),
            entry("luck", 2.5),
            entry("wares", List.of(WARE, WARE)),
            entry("debts", Map.of("bob", -7)),
            entry("seal", new byte[] {1, 2, 3}),
            entry("gift", WARE),
            entry("home", new TreeMap<>(Map.of("x", 1.5, "y", -2)))));

    private static final Game GAME = Bazaar.game();
    private static final Map<Speech, Talk> TALKS = new EnumMap<>(Speech.class);

    public final VirtualServer server = new VirtualServer(GAME, new SplittableRandom(1), Integer.MAX_VALUE);

    /** It holds the catalog from the start, so that a WELCOME is short. */
    final CatalogCache catalogs = new CatalogCache();

    /** One connection's messages, in order. */
    public record Talk(List<byte[]> fromClient, List<byte[]> fromServer) {}

    public Market() {
        Tether first = tether(Speech.CATALOG);
        first.join(JOIN);
        server.tick(1);
        first.client.close();
        empty();
    }

    public static Talk talk(Speech speech) {
        return TALKS.computeIfAbsent(speech, absent -> new Market().record(speech));
    }

    Tether tether(Speech speech) {
        return new Tether(server, speech.protocol(server.model.schema(), catalogs));
    }

    /** Waits out any held seat, so that the next input meets an instance of its own. */
    public void empty() {
        if (!server.runUntil(() -> server.runningIds().isEmpty(), Duration.ofSeconds(30))) {
            throw new AssertionError("An instance outlasts its clients");
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The outcomes are in the recording.
    private Talk record(Speech speech) {
        Talk talk = new Talk(new ArrayList<>(), new ArrayList<>());
        Tether tether = tether(speech);
        tether.onSent = talk.fromClient::add;
        tether.onReceived = talk.fromServer::add;
        tether.join(JOIN);
        server.tick(2);
        Client client = tether.client;
        client.send("pose", pose());
        client.send("offer", offer());
        client.send("aim", Map.of("seenAt", 1, "cart", idOfFirst("Cart", client), "thief", idOfFirst("Thief", client)));
        client.send("cry", Map.of());
        if (speech == Speech.CATALOG) client.setRegion(100, 100, 300, 300);
        server.tick(4);
        client.close();
        return talk;
    }

    private static int idOfFirst(String type, Client client) {
        return client.latest().entities(type).get(0).getInt("id");
    }

    private static Map<String, Object> pose() {
        return Map.ofEntries(
                entry("x", 260.5),
                entry("angle", 3),
                entry("thirst", 0.5),
                entry("lean", -0.25),
                entry("height", 1.75),
                entry("weight", 70.5),
                entry("aim", Map.of("x", 1, "y", 2, "z", 3)),
                entry("turn", Map.of("x", 0, "y", 0.6, "z", 0, "w", 0.8)));
    }

    private static Map<String, Object> offer() {
        return Map.ofEntries(
                entry("wares", List.of(WARE)),
                entry("dice", List.of(1, 6, 3)),
                entry("owners", Map.of("pot", "COOKS")),
                entry("seal", new byte[] {9, 8}),
                entry("gift", WARE),
                entry("stock", 300),
                entry("balance", -70_000),
                entry("dueAt", 40));
    }
}
