package dev.tickwire.server;

import static dev.tickwire.server.RawClient.binary;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tickwire.Setup;
import java.io.IOException;
import java.net.http.HttpResponse;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class AdminTest extends ServerFixture {
    private static final String TOKEN = "0123456789abcdef";

    private HttpResponse<String> admin(String method, String target, String... headers) throws Exception {
        return request(server.adminPort(), method, target, headers);
    }

    private JsonNode api(String method, String target) throws Exception {
        HttpResponse<String> response = admin(method, "/api/" + target);
        assertThat(response.statusCode()).as(response.body()).isEqualTo(200);
        return JsonMapper.shared().readTree(response.body());
    }

    private String statusFor(String target, String... headerLines) throws IOException {
        String request = "GET " + target + " HTTP/1.1\r\n" + String.join("\r\n", headerLines) + "\r\n\r\n";
        return closeLater(new RawClient(server.adminPort()))
                .send(request)
                .head()
                .substring(9, 12);
    }

    private static String of(Visitor visitor) {
        return "?game=lobby&id=" + visitor.instanceId;
    }

    @Test
    void itListsGamesInstancesAndPlayers() throws Exception {
        start(lobby().roomsOnDemand(), Server.builder().adminPort(0));
        Visitor ada = join("<b>Ada</b>");
        join("Bob", Via.TCP);
        join("Cy", "/lobby?room=Den");

        JsonNode lobby = api("GET", "overview").get("games").get(0);
        assertThat(lobby.get("instances").asInt()).isEqualTo(2);
        assertThat(lobby.get("players").asInt()).isEqualTo(3);
        assertThat(lobby.get("tickMs").asDouble()).isPositive();
        assertThat(api("GET", "instances?game=lobby").findValuesAsString("players"))
                .containsExactly("2", "1");
        assertThat(api("GET", "instances?game=lobby&find=+dEN").get("total").asInt())
                .isOne();
        JsonNode seats = api("GET", "instance" + of(ada)).get("seats");
        assertThat(seats.findValuesAsString("label")).containsExactly("<b>Ada</b>", "Bob");
        assertThat(seats.findValuesAsString("wire")).containsExactly("packed 1", "catalog");
        assertThat(seats.findValuesAsString("isConnected")).containsOnly("true");
        assertThat(get("/api/overview").statusCode()).as("on the main port").isEqualTo(404);
    }

    @Test
    void itKicksLocksAndCloses() throws Exception {
        start(lobby(), Server.builder().adminPort(0));
        Visitor ada = join("Ada");
        Visitor eve = join("Eve");
        String kick = "/api/kick" + of(ada) + "&seat="
                + api("GET", "instance" + of(ada)).at("/seats/1/key");

        assertThat(admin("GET", kick).statusCode()).isEqualTo(404);
        assertThat(admin("POST", kick).statusCode()).isEqualTo(200);
        eve.closing().is(4100, "operator");
        assertThat(admin("POST", kick).body()).isEqualTo("That player has left.\n");

        api("POST", "lock" + of(ada));
        connect("/lobby?instance=" + ada.instanceId)
                .send(hello("Eve"))
                .closing()
                .is(1013, "locked");
        api("POST", "unlock" + of(ada));
        join("Bob", "/lobby?instance=" + ada.instanceId);

        api("POST", "close" + of(ada));
        ada.closing().is(1000, "operator");
        assertThat(admin("GET", "/api/instance" + of(ada)).statusCode()).isEqualTo(404);
        assertThat(admin("GET", "/api/instance?game=lobby&id=x").statusCode()).isEqualTo(400);
        assertThat(admin("GET", "/api/instances?game=%3Cb%3E").body()).isEqualTo("Give game=lobby.\n");
    }

    @Test
    void theFieldsBytesAndTheOverheadAddUpToWhatCameOutOfTheSockets() throws Exception {
        start(lobby(), Server.builder().adminPort(0));
        long id = server.create(game, Setup.listed().keepWhenEmpty()).join().id();
        String bandwidth = "bandwidth?game=lobby&id=" + id;
        api("GET", bandwidth);
        byte[] flood = messages.cmd("flood", Map.of("value", 1000));
        byte[] kickMe = messages.cmd("kickMe", Map.of("text", ""));

        RawClient ada = raw().upgrade("/lobby").send(binary(hello("Ada")), binary(flood));
        long received = 0;
        int noisyUpdates = 0;
        for (RawClient.Frame frame = ada.next(); frame.opcode() != RawClient.CLOSE; frame = ada.next()) {
            if (frame.opcode() != RawClient.BINARY) continue;
            received += frame.payload().length;
            if (frame.payload().length > 1000 && ++noisyUpdates == 10) ada.send(binary(kickMe));
            api("GET", bandwidth);
        }
        JsonNode report = api("GET", bandwidth);

        Map<String, Double> byField = new HashMap<>();
        for (JsonNode type : report.get("types")) {
            for (JsonNode field : type.get("fields"))
                byField.merge(field.get("name").asString(), field.get("bytes").asDouble(), Double::sum);
        }
        assertThat(byField.values().stream().reduce(report.get("overheadBytes").asDouble(), Double::sum))
                .isEqualTo((double) received);
        assertThat(byField.get("noise") / noisyUpdates)
                .as("1,000 bytes, their count and a bit")
                .isBetween(1001.0, 1005.0);
        assertThat(admin("GET", "/metrics").body())
                .contains("tickwire_sent_bytes_total{game=\"lobby\"} " + (double) received + "\n");
    }

    @Test
    void metricsAreServedAsPrometheusTextAndGoToTheApplicationsRegistryToo() throws Exception {
        start(lobby().roomsOnDemand(), Server.builder().adminPort(0));
        Set<String> seriesBefore = seriesIn(admin("GET", "/metrics").body());
        assertPlaysOn(join("Ada", "/lobby?room=den"));
        join("Eve").send(messages.cmd("crash", Map.of())).closing().is(1011, "");
        assertThat(nextLog()).startsWith("Eve INSTANCE_ENDED");

        HttpResponse<String> metrics = admin("GET", "/metrics");
        assertThat(header(metrics, "Content-Type")).startsWith("text/plain; version=0.0.4");
        assertThat(metrics.body().lines())
                .contains(
                        "tickwire_players{game=\"lobby\"} 1.0",
                        "tickwire_joins_total{game=\"lobby\"} 2.0",
                        "tickwire_failures_total{game=\"lobby\"} 1.0",
                        "tickwire_commands_total{game=\"lobby\",outcome=\"applied\"} 2.0",
                        "tickwire_departures_total{game=\"lobby\",reason=\"instance_ended\"} 1.0",
                        "tickwire_limits_reached_total{limit=\"maxLoad\"} 0.0")
                .anyMatch(line -> line.startsWith("tickwire_tick_seconds_bucket{game=\"lobby\",le=\"0.001\"}"));
        assertThat(seriesIn(metrics.body())).as("no client can add a label").isEqualTo(seriesBefore);
        assertThat(gauge("tickwire.players")).isOne();
        assertThat(registry.get("tickwire.tick").timer().count()).isPositive();

        server.close();
        assertThat(registry.find("tickwire.players").gauge()).isNull();
    }

    private static Set<String> seriesIn(String text) {
        return text.lines()
                .filter(line -> line.startsWith("tickwire"))
                .map(line -> line.substring(0, line.lastIndexOf(' ')))
                .collect(Collectors.toSet());
    }

    @Test
    void itAnswersNoOtherSitesPage() throws Exception {
        start(lobby(), Server.builder().adminPort(0));
        String own = "localhost:" + server.adminPort();

        for (String target : List.of("/", "/api/overview", "/metrics")) {
            assertThat(statusFor(target, "Host: " + own, "Origin: http://" + own, "Sec-Fetch-Site: same-origin"))
                    .isEqualTo("200");
            assertThat(statusFor(target, "Host: rebound.example", "Origin: http://rebound.example"))
                    .isEqualTo("403");
            assertThat(statusFor(target, "Accept: */*")).isEqualTo("403");
            assertThat(statusFor(target, "Host: " + own, "Origin: http://localhost:" + port()))
                    .isEqualTo("403");
            assertThat(statusFor(target, "Host: " + own, "Origin: null")).isEqualTo("403");
        }
        assertThat(statusFor("/api/overview", "Host: " + own, "Sec-Fetch-Site: same-site"))
                .isEqualTo("403");
        assertThat(statusFor("/", "Host: " + own, "Sec-Fetch-Site: cross-site"))
                .as("a link to it")
                .isEqualTo("200");
        assertThat(header(admin("GET", "/"), "Content-Security-Policy"))
                .contains("default-src 'self'", "frame-ancestors 'none'");

        Visitor ada = join("Ada");
        assertThat(admin("POST", "/api/close" + of(ada), "Origin", "https://other.example")
                        .statusCode())
                .isEqualTo(403);
        assertPlaysOn(ada);
    }

    @Test
    void aTokenGuardsAllButThePageAndLetsItHaveAnyName() throws Exception {
        start(lobby(), Server.builder().adminPort(0).adminToken(TOKEN));

        assertThat(statusFor("/", "Host: ops.example")).isEqualTo("200");
        for (String target : List.of("/api/overview", "/metrics", "/%61pi/overview")) {
            assertThat(statusFor(target, "Host: localhost")).isEqualTo("401");
            assertThat(statusFor(target, "Host: localhost", "Authorization: Bearer " + TOKEN + "0"))
                    .isEqualTo("401");
            assertThat(statusFor(target, "Host: ops.example", "Authorization: Bearer " + TOKEN))
                    .isEqualTo("200");
        }
        assertThat(admin("POST", "/api/close" + of(join("Ada"))).statusCode()).isEqualTo(401);
    }

    @Test
    void itRefusesToListenBeyondLoopbackWithoutAFitToken() {
        assertThatThrownBy(() -> start(lobby(), Server.builder().adminPort(0).adminHost("0.0.0.0")))
                .hasMessageContaining("at 0.0.0.0 it needs a token");
        assertThatThrownBy(() -> start(lobby(), Server.builder().adminPort(0).adminToken("hunter2")))
                .hasMessageContaining("16 or more")
                .hasMessageNotContaining("hunter2");
        start(lobby());
        assertThatThrownBy(server::adminPort).hasMessageContaining("adminPort()");
    }

    @Test
    void itCanBeReachedWhenTheServerIsFull() throws Exception {
        start(lobby(), Server.builder().adminPort(0).maxConnections(1));
        join("Ada");

        assertThat(api("GET", "overview").get("connections").asInt()).isOne();
        assertThat(statusFor("/readyz", "Host: 10.0.0.7"))
                .as("a supervisor's probe")
                .isEqualTo("200");
    }
}
