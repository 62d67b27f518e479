package dev.tickwire.server;

import static dev.tickwire.server.RawClient.BINARY;
import static dev.tickwire.server.RawClient.binary;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tickwire.internal.wire.SchemaWriter;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("sockets")
class RoutesTest extends ServerFixture {
    @BeforeEach
    void startLobby() {
        start(lobby());
    }

    @Test
    void theSchemaIsTheGamesOwn() throws Exception {
        HttpResponse<String> response = get("/lobby/schema.json");
        assertThat(header(response, "content-type")).isEqualTo("application/json");
        assertThat(response.body()).isEqualTo(SchemaWriter.toJson(schema));
    }

    @Test
    void theCatalogsClientNamesItsGame() throws Exception {
        HttpResponse<String> response = get("/lobby/catalog-client.js");
        assertThat(header(response, "content-type")).isEqualTo("text/javascript; charset=utf-8");
        assertThat(response.body())
                .contains("var tickwire=")
                .endsWith("export const connect = tickwire.createConnect(\"lobby\", import.meta.url);\n");
    }

    @Test
    void theClientIsAModuleThatPlays(@TempDir Path folder) throws Exception {
        HttpResponse<String> response = get("/lobby/client.js");
        assertThat(header(response, "content-type")).isEqualTo("text/javascript; charset=utf-8");
        Path client = Files.writeString(folder.resolve("client.mjs"), response.body());
        String script = """
                import WebSocket from 'ws';
                const { connect, schema } = await import(process.argv[1]);
                const game = await connect({ name: schema.game }, { url: process.argv[2], WebSocket });
                await game.send.add({ value: 42 });
                await game.send.finish();
                """;
        Process node = new ProcessBuilder(
                        "node",
                        "--input-type=module",
                        "-e",
                        script,
                        client.toUri().toString(),
                        "http://127.0.0.1:" + server.port())
                .directory(Path.of(System.getProperty("tickwire.root")).toFile())
                .redirectErrorStream(true)
                .start();
        closeLater(node::destroy);
        assertThat(node.getInputStream().readAllBytes()).asString(UTF_8).isEmpty();
        assertThat(nextLog()).isEqualTo("lobby INSTANCE_ENDED with 42");
    }

    @ParameterizedTest
    @ValueSource(strings = {"/lobby/schema.json", "/lobby/client.js", "/lobby/catalog.json"})
    void aDocumentIsRevalidatedByItsTag(String target) throws Exception {
        HttpResponse<String> first = get(target);
        assertThat(header(first, "cache-control")).isEqualTo("no-cache");
        assertThat(get(target, "If-None-Match", "\"old\", W/" + header(first, "etag"))
                        .statusCode())
                .isEqualTo(304);
        assertThat(get(target, "If-None-Match", "\"old\"").body()).isEqualTo(first.body());

        start(lobby().sendRate(10));
        assertThat(get(target, "If-None-Match", header(first, "etag")).statusCode())
                .isEqualTo(200);
    }

    @Test
    void headGivesTheLengthAndNoBody() throws Exception {
        assertThat(raw().send("HEAD /healthz HTTP/1.1\r\nConnection: close\r\n\r\n")
                        .rest())
                .startsWith("HTTP/1.1 200")
                .contains("content-length: 3\r\n")
                .endsWith("\r\n\r\n");
    }

    @Test
    void aClientThatShutsItsOutputStillGetsItsAnswer() throws Exception {
        RawClient client = raw().send("GET /healthz HTTP/1.1\r\n\r\n");
        client.socket.shutdownOutput();
        assertThat(client.rest()).endsWith("ok\n");
    }

    @ParameterizedTest
    @CsvSource({
        "GET /healthz?probe=1, 200",
        "GET http://games.example/healthz, 200",
        "GET /lobby/instances, 200",
        "GET /, 404",
        "GET /lobby, 404",
        "GET /lobby/nothing, 404",
        "GET /chess/schema.json, 404",
        "GET /%zz, 400",
        "GET healthz, 400",
        "GET / / /, 400",
        "DELETE /healthz, 405"
    })
    void eachRequestGetsItsStatus(String line, int status) throws Exception {
        assertThat(raw().send(line + " HTTP/1.0\r\n\r\n").rest()).startsWith("HTTP/1.1 " + status);
    }

    @Test
    void aPostIsRefusedAndItsConnectionGoesOn() throws Exception {
        String post = "POST /healthz HTTP/1.1\r\nContent-Length: 5\r\n\r\nhello";
        assertThat(raw().send(post + "GET /healthz HTTP/1.0\r\n\r\n").rest())
                .containsSubsequence("HTTP/1.1 405", "allow: GET, HEAD", "HTTP/1.1 200");
    }

    @Test
    void anOversizedRequestIsRefused() throws Exception {
        assertThat(raw().send("GET /" + "x".repeat(4096) + " HTTP/1.1\r\n\r\n").head())
                .startsWith("HTTP/1.1 414");
        assertThat(raw().send("GET / HTTP/1.1\r\nCookie: " + "x".repeat(32 * 1024) + "\r\n\r\n")
                        .head())
                .startsWith("HTTP/1.1 431");
    }

    @Test
    void aFaultyUpgradeIsRefused() throws Exception {
        String request = RawClient.upgradeRequest("/lobby");
        assertThat(raw().send(request.replace("Version: 13", "Version: 8")).head())
                .startsWith("HTTP/1.1 426")
                .contains("sec-websocket-version: 13");
        assertThat(raw().send(request.replace("Sec-WebSocket-Key", "Other")).head())
                .startsWith("HTTP/1.1 400");
    }

    @Test
    void aKeptAliveConnectionCanBeUpgraded() throws Exception {
        RawClient ada = raw().send("HEAD /healthz HTTP/1.1\r\n\r\n");
        assertThat(ada.head()).startsWith("HTTP/1.1 200");
        assertThat(messages.readWelcome(
                        ada.upgrade("/lobby").send(binary(hello("Ada"))).next(BINARY)))
                .isPositive();
    }
}
