package dev.tickwire.client;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.security.MessageDigest;
import java.time.Duration;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The client against a real socket whose far end does what no Tickwire server would. */
@SuppressWarnings("FutureReturnValueIgnored")
class BadServerTest {
    static final String SCHEMA = """
            {"game": "tiny", "tickRate": 60, "sendRate": 20, "join": [], "instance": [], "owner": [], "entities": [],
             "player": [{"name": "on", "type": "bool"}], "commands": [{"name": "flip", "fields": []}]}""";

    /** Two WebSocket frames: a welcome, and the first state. */
    private static final String SEAT = "8209" + "42e0066943b794b702" + "8203" + "008069";

    /** A header, a mask and the payload. */
    private static final int HELLO_FRAME_BYTES = 2 + 4 + 5;

    private static final String PACKED = "Sec-WebSocket-Protocol: tickwire\r\n";

    private ServerSocket listener;
    private Socket peer;
    private Client.Builder builder;

    @BeforeEach
    void listen() throws IOException {
        listener = new ServerSocket(0, 1, InetAddress.getByAddress(new byte[] {127, 0, 0, 1}));
        builder = Client.builder("ws://127.0.0.1:" + listener.getLocalPort() + "/tiny")
                .reconnect(false)
                .silence(Duration.ofSeconds(60))
                .timeout(Duration.ofSeconds(60));
    }

    @AfterEach
    void stop() throws IOException {
        if (peer != null) peer.close();
        listener.close();
    }

    @ParameterizedTest
    @CsvSource({"82020300, 1007, cut short", "81026869, 1002, text message"})
    void aBadFrameIsReportedAndClosesTheLink(String frame, int code, String reason) throws Exception {
        Client client = seated();

        peer.getOutputStream().write(HexFormat.of().parseHex(frame));

        assertThat(client.closed().get().code()).isEqualTo(code);
        assertThat(client.closed().get().reason()).contains(reason);
        assertThat(client.status()).isEqualTo(Status.FAILED);
        assertThat(peer.getInputStream().read()).as("a close frame").isEqualTo(0x88);
    }

    @Test
    void aBrokenConnectionLosesItsCommands() throws Exception {
        Client client = seated();
        CompletableFuture<Outcome> flip = client.send("flip");
        peer.getInputStream().skipNBytes(2 + 4);

        // A reset, which the JDK always reports.
        peer.setSoLinger(true, 0);
        peer.close();

        assertThat(flip.get().status()).isEqualTo(Outcome.Status.LOST);
        assertThat(client.closed().get().code()).isEqualTo(1006);
    }

    @Test
    void aStreamThatEndsOneWayIsNotAnsweredWithACloseThatGivesTheSeatUp() throws Exception {
        Client client = builder.schema(SCHEMA).build();
        client.connectAsync(Map.of());
        upgrade(PACKED);
        peer.getInputStream().skipNBytes(HELLO_FRAME_BYTES);

        peer.shutdownOutput();

        assertThat(peer.getInputStream().readAllBytes()).isEmpty();
        assertThat(client.closed().get().code()).isEqualTo(1006);
    }

    @Test
    void aSocketThatOpensAfterItWasGivenUpOnSendsNoHello() throws Exception {
        Client client = builder.schema(SCHEMA).build();
        client.connectAsync(Map.of());
        List<String> request = acceptRequest();

        client.close();
        upgrade(request, PACKED);

        assertThat(peer.getInputStream().readAllBytes()).isEmpty();
    }

    @Test
    void silenceAfterTheFirstStateEndsTheConnection() throws Exception {
        builder.silence(Duration.ofMillis(100));

        assertThat(seated().closed().get()).hasToString("4001: no update arrived within 100 ms");
    }

    @Test
    void aServerThatNeverAnswersIsGivenUpOn() {
        builder.timeout(Duration.ofMillis(100));

        assertThatThrownBy(builder::build).isInstanceOf(JoinException.class).hasMessageContaining("timed out");
        assertThatThrownBy(() -> builder.schema(SCHEMA).build().connect(Map.of()))
                .hasMessageEndingWith("(4001: no state arrived within 100 ms)");
    }

    @Test
    void aServerThatIsDownIsNamed() throws IOException {
        listener.close();

        assertThatThrownBy(builder::build)
                .hasMessageContainingAll("/tiny/schema.json", "no server takes the connection");
        assertThatThrownBy(() -> builder.schema(SCHEMA).build().connect(Map.of()))
                .hasMessageEndingWith("/tiny (1006: no server takes the connection)");
    }

    @Test
    void aProxysErrorGivesItsStatus() throws Exception {
        CompletableFuture<Void> seat = builder.schema(SCHEMA).build().connectAsync(Map.of());

        acceptRequest();
        peer.getOutputStream().write("HTTP/1.1 502 Bad Gateway\r\nContent-Length: 0\r\n\r\n".getBytes(UTF_8));

        assertThatThrownBy(seat::get).cause().isInstanceOf(JoinException.class).hasMessageContaining("HTTP 502");
    }

    @Test
    void aTokenOnThePackedWireIsASubprotocol() throws Exception {
        try (Client client = builder.schema(SCHEMA).token("añ?~").build()) {
            client.connectAsync(Map.of());

            assertThat(upgrade(PACKED)).contains("Sec-WebSocket-Protocol: tickwire, auth.YcOxP34");
        }
    }

    @Test
    void aServerThatIgnoresTheCatalogWiresSubprotocolIsNamed() throws Exception {
        CompletableFuture<Void> seat = builder.wire(Wire.CATALOG).build().connectAsync(Map.of());

        assertThat(upgrade("")).contains("Sec-WebSocket-Protocol: typhon.2, tickwire");

        assertThatThrownBy(seat::get).hasMessageEndingWith("(1002: the server did not pick the subprotocol typhon.2)");
    }

    @Test
    void aWelcomeOverItsLimitIsRefusedBeforeItHasAllCome() throws Exception {
        CompletableFuture<Void> seat = builder.wire(Wire.CATALOG).build().connectAsync(Map.of());
        upgrade("Sec-WebSocket-Protocol: typhon.2\r\n");

        peer.getOutputStream().write(HexFormat.of().parseHex("827f0000000010000000"));
        peer.getOutputStream().write(new byte[(1 << 20) + 1]);

        assertThatThrownBy(seat::get).hasMessageEndingWith("(1009: a message from the server is over 1048576 bytes)");
    }

    @Test
    void whatThePackedWireLacksIsNamed() throws Exception {
        try (Client client = seated()) {
            assertThatThrownBy(() -> client.latest().extras()).hasMessageContaining("wire(Wire.CATALOG)");
            assertThatThrownBy(() -> client.setRegion(0, 0, 1, 1)).hasMessageContaining("wire(Wire.CATALOG)");
        }
    }

    private Client seated() throws Exception {
        Client client = builder.schema(SCHEMA).build();
        CompletableFuture<Void> seat = client.connectAsync(Map.of());
        upgrade(PACKED);
        peer.getInputStream().skipNBytes(HELLO_FRAME_BYTES);
        peer.getOutputStream().write(HexFormat.of().parseHex(SEAT));
        seat.get();
        return client;
    }

    /** Answers the next request with some further headers, and returns its lines. */
    private List<String> upgrade(String headers) throws Exception {
        return upgrade(acceptRequest(), headers);
    }

    private List<String> upgrade(List<String> request, String headers) throws Exception {
        String key = request.stream()
                .filter(line -> line.startsWith("Sec-WebSocket-Key: "))
                .findFirst()
                .orElseThrow()
                .replaceFirst(".* ", "");
        byte[] proof = MessageDigest.getInstance("SHA-1")
                .digest((key + "258EAFA5-E914-47DA-95CA-C5AB0DC85B11").getBytes(UTF_8));
        String upgrade = "HTTP/1.1 101 OK\r\nUpgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Accept: %s\r\n"
                + headers + "\r\n";
        peer.getOutputStream()
                .write(upgrade.replace("%s", Base64.getEncoder().encodeToString(proof))
                        .getBytes(UTF_8));
        return request;
    }

    private List<String> acceptRequest() throws IOException {
        peer = listener.accept();
        peer.setSoTimeout(60_000);
        return new BufferedReader(new InputStreamReader(peer.getInputStream(), UTF_8))
                .lines()
                .takeWhile(line -> !line.isEmpty())
                .toList();
    }
}
