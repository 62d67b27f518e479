package dev.tickwire.client;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.tickwire.server.Server;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The whole client, against a real server. */
@SuppressWarnings("FutureReturnValueIgnored")
class ClientTest {
    private final BlockingQueue<String> departures = new LinkedBlockingQueue<>();
    private final BlockingQueue<String> heard = new LinkedBlockingQueue<>();
    private final Server server = Server.builder()
            .game(Shop.game(departures))
            .host("127.0.0.1")
            .port(0)
            .start();
    private final String base = "http://127.0.0.1:" + server.port();
    private final Client.Builder shop = Client.builder(base + "/shop")
            .reconnect(false)
            .silence(Duration.ofSeconds(60))
            .timeout(Duration.ofSeconds(60));

    @AfterEach
    void stop() {
        server.close();
    }

    @Test
    void twoClientsSeeEachOtherButNotEachOthersOwnerFields() throws Exception {
        Client ada = shop.build();
        ada.on("Greeting", greeting -> heard.add("hello " + greeting.getString("name")));
        ada.onAppear("Parcel", parcel -> heard.add("parcel of " + parcel.getInt("count")));
        ada.onGone("player", player -> heard.add("bye " + player.getString("name")));
        ada.connect(Map.of("name", "Ada"));
        assertThat(heard.take()).isEqualTo("hello Ada");

        try (Client zoe = join("Zoë")) {
            assertThat(heard.take()).isEqualTo("hello Zoë");
            assertThat(zoe.send("buy", Map.of("count", 3)).get().ok()).isTrue();
            assertThat(zoe.latest().me().getInt("coins")).isEqualTo(7);
            assertThat(heard.take()).isEqualTo("parcel of 3");
            assertThat(ada.latest().players().get(1)).hasToString("player{goods=3, name=Zoë}");
            assertThat(zoe.instanceId()).isEqualTo(ada.instanceId());
        }

        assertThat(heard.take()).isEqualTo("bye Zoë");
    }

    @Test
    void eachOfManyCommandsGetsItsOwnOutcome() throws Exception {
        Client ada = join("Ada");

        List<CompletableFuture<Outcome>> outcomes = IntStream.range(0, 700)
                .mapToObj(i -> ada.send("buy", Map.of("count", i % 3 == 0 ? 0 : 100 + i)))
                .toList();

        for (int i = 0; i < outcomes.size(); i++) {
            String own = i % 3 == 0 ? "APPLIED" : "REFUSED: can't afford " + (100 + i);
            // Past the first burst, the server's rate limit may come first.
            String limited = i < 255 ? own : "REFUSED: too many commands: the limit is 800 a second";
            assertThat(outcomes.get(i).get().toString()).isIn(own, limited);
        }
        assertThat(ada.send("buy", Map.of("count", 11)).get().reason()).isEqualTo("can't afford 11");
        assertThat(ada.send("buy", Map.of("count", 10)).get().ok()).isTrue();
    }

    @Test
    void aMessageLargerThanTheSocketsBuffersArrivesWhole() throws Exception {
        byte[] poster = new byte[200_000];
        new Random(1).nextBytes(poster);
        Client ada = join("Ada");

        assertThat(ada.send("post", Map.of("poster", poster)).get().ok()).isTrue();

        assertThat(ada.latest().instance().getBytes("poster")).isEqualTo(poster);
    }

    @Test
    void aListenerMayWaitForAnOutcome() throws Exception {
        Client ada = shop.build();
        ada.on(
                "Greeting",
                greeting ->
                        heard.add(ada.send("buy", Map.of("count", 11)).join().reason()));

        ada.connect(Map.of("name", "Ada"));

        assertThat(heard.take()).isEqualTo("can't afford 11");
    }

    @Test
    void aCloseFollowsTheCommandsBeforeIt() throws Exception {
        Client ada = join("Ada");

        ada.send("buy", Map.of("count", 4));
        ada.close();

        assertThat(departures.take()).isEqualTo("Ada LEFT with 4");
        assertThat(ada.closed().get().code()).isEqualTo(1000);
    }

    @Test
    void aKickGivesItsCodeAndLosesLaterCommands() throws Exception {
        Client ada = join("Ada");
        ada.onClose(closing -> heard.add(closing.code() + " " + closing.reason()));

        ada.send("steal");

        assertThat(heard.take()).isEqualTo("4100 thief");
        assertThat(ada.send("steal").get().status()).isEqualTo(Outcome.Status.LOST);
    }

    @Test
    void aServerThatStopsSaysSo() throws Exception {
        Client ada = join("Ada");

        server.close();

        assertThat(ada.closed().get(60, SECONDS).code()).isEqualTo(1001);
    }

    @Test
    void roomsAndInstancesAreAskedForByName() {
        long open = join("Ada").instanceId();
        shop.room("a b é");
        long room = join("Bob").instanceId();

        assertThat(join("Cy").instanceId()).isEqualTo(room).isNotEqualTo(open);
        shop.instance(open);
        assertThat(join("Di").instanceId()).isEqualTo(open);
        shop.room("a b é&instance=" + open);
        assertThat(refusal(() -> join("Ed")).reason()).startsWith("there is no such room");
        shop.room("a b");
        assertThat(refusal(() -> join("Ed")).code()).isEqualTo(1013);
    }

    @Test
    void aRefusedConnectGivesTheCodeAndReason() {
        JoinException nameless = refusal(() -> join(""));
        assertThat(nameless.code()).isEqualTo(4003);
        assertThat(nameless.reason()).isEqualTo("give a name");
        assertThat(refusal(() -> Client.builder(base + "/shoe").build()).code()).isEqualTo(4900);
        Client stale = shop.schema(BadServerTest.SCHEMA).build();
        assertThat(refusal(() -> stale.connect(Map.of())).code()).isEqualTo(4901);
    }

    @ParameterizedTest
    @CsvSource({
        "localhost/shop, must start with http",
        "http://localhost/, names no game",
        "http:///shop, host or port",
        "http://localhost/shop?room=a, goes on after",
        "http://localhost/my shop, illegal character"
    })
    void aUrlThatIsNoGamesSaysWhy(String url, String cause) {
        assertThatThrownBy(() -> Client.builder(url)).hasMessageContainingAll(url, cause);
    }

    private Client join(String name) {
        Client client = shop.build();
        client.connect(Map.of("name", name));
        return client;
    }

    private static JoinException refusal(Runnable attempt) {
        return catchThrowableOfType(JoinException.class, attempt::run);
    }
}
