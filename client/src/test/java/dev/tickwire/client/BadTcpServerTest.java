package dev.tickwire.client;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tickwire.internal.client.Harbour;
import dev.tickwire.internal.wire.catalog.ByteReader;
import dev.tickwire.internal.wire.catalog.ByteWriter;
import dev.tickwire.internal.wire.catalog.CatalogWriter;
import dev.tickwire.internal.wire.catalog.Message;
import dev.tickwire.internal.wire.catalog.MessageReader;
import dev.tickwire.internal.wire.catalog.TcpFraming;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The client against a real TCP socket whose far end is the test. */
class BadTcpServerTest {
    private static final String PREAMBLE = "54595032";

    private final List<Socket> peers = new ArrayList<>();
    private ServerSocket listener;
    private Socket peer;
    private Client.Builder builder;

    @BeforeEach
    void listen() throws IOException {
        listener = new ServerSocket(0, 1, InetAddress.getByAddress(new byte[] {127, 0, 0, 1}));
        builder = Client.builder("tcp://127.0.0.1:" + listener.getLocalPort())
                .reconnect(false)
                .silence(Duration.ofSeconds(60))
                .timeout(Duration.ofSeconds(60));
    }

    @AfterEach
    void stop() throws IOException {
        for (Socket each : peers) each.close();
        listener.close();
    }

    @Test
    void aStreamThatComesByteByByteIsPlayedAndLeftWithABye() throws Exception {
        Client client = builder.build();
        CompletableFuture<Void> seat = accept(client);
        for (byte each : seatBytes()) peer.getOutputStream().write(each);
        seat.get();

        client.close();

        assertThat(client.latest().me().getInt("coins")).isEqualTo(10);
        assertThat(lastBeforeTheEnd()).isEqualTo(new Message.Bye(1000));
    }

    @Test
    void pingsGoOnWhileTheServerSaysNothing() throws Exception {
        try (Client client = seated()) {
            for (int i = 0; i < 3; i++)
                assertThat(MessageReader.fromClient(Harbour.CATALOG, read())).isInstanceOf(Message.Ping.class);
            assertThat(client.closed()).isNotDone();
        }
    }

    @ParameterizedTest
    @CsvSource({
        "00000000, 1002, empty",
        "01100000, 1009, over the limit of 4096",
        "ffffffff, 1009, 4294967295 bytes",
        "0100000063, 1002, type 63",
        "020000000200, 1007, TICK"
    })
    void aBadMessageIsRefusedWithABye(String bytes, int code, String reason) throws Exception {
        Client client = seated();

        peer.getOutputStream().write(HexFormat.of().parseHex(bytes));

        assertThat(client.closed().get().code()).isEqualTo(code);
        assertThat(client.closed().get().reason()).contains(reason);
        assertThat(lastBeforeTheEnd()).isEqualTo(new Message.Bye(4004));
    }

    @Test
    void aPortThatSpeaksSomethingElseIsNamed() throws Exception {
        CompletableFuture<Void> seat = accept(builder.build());

        peer.getOutputStream().write("HTTP/1.1 400 Bad Request\r\n\r\n".getBytes(UTF_8));

        assertThatThrownBy(seat::get).hasMessageContainingAll("tcp://127.0.0.1:", "1002", "TYP2");
        assertThat(peer.getInputStream().read()).isEqualTo(-1);
    }

    @Test
    void aKickIsReportedThoughTheSocketClosesRightBehindIt() throws Exception {
        CompletableFuture<Void> seat = accept(builder.build());

        peer.getOutputStream().write(stream(new Message.Kick(4003, "no bots").toBytes()));
        peer.close();

        assertThatThrownBy(seat::get).hasMessageEndingWith("(4003: no bots)");
    }

    @Test
    void aBrokenConnectionLosesItsCommands() throws Exception {
        Client client = seated();
        CompletableFuture<Outcome> ring = client.send("ring");

        peer.close();

        assertThat(ring.get().status()).isEqualTo(Outcome.Status.LOST);
        assertThat(client.closed().get().code()).isEqualTo(1006);
    }

    @Test
    void aServerThatNeverAnswersOrIsDownIsGivenUpOn() throws IOException {
        assertThatThrownBy(() -> builder.timeout(Duration.ofMillis(100)).build().connect(Map.of()))
                .hasMessageEndingWith("(4001: no state arrived within 100 ms)");

        listener.close();

        assertThatThrownBy(() -> builder.timeout(Duration.ofSeconds(60)).build().connect(Map.of()))
                .hasMessageEndingWith("(1006: no server takes the connection)");
    }

    @Test
    void connectionsHaveNoThreadsOfTheirOwn() throws Exception {
        int before = ManagementFactory.getThreadMXBean().getThreadCount();

        for (int i = 0; i < 100; i++) seated();

        assertThat(ManagementFactory.getThreadMXBean().getThreadCount() - before)
                .isLessThan(50);
    }

    @Test
    void settingsThatSuitNeitherTheWireNorTheUrlAreNamed() {
        String web = "http://127.0.0.1:" + listener.getLocalPort() + "/tiny";

        assertThatThrownBy(() -> Client.builder("tcp://127.0.0.1/arena"))
                .hasMessageContaining("a host, a port and no more");
        assertThatThrownBy(() -> builder.room("den").build()).hasMessageContaining("room or an instance");
        assertThatThrownBy(() -> builder.wire(Wire.PACKED).build()).hasMessageContaining("only the catalog wire");
        assertThatThrownBy(() -> Client.builder(web).stats().build()).hasMessageContaining("wire(Wire.CATALOG)");
        assertThatThrownBy(() -> Client.builder(web)
                        .wire(Wire.CATALOG)
                        .token("s".repeat(8193))
                        .build())
                .hasMessage("The token has 8193 bytes, but this wire carries at most 8192.");
    }

    private Client seated() throws Exception {
        Client client = builder.build();
        CompletableFuture<Void> seat = accept(client);
        peer.getOutputStream().write(seatBytes());
        seat.get();
        return client;
    }

    private CompletableFuture<Void> accept(Client client) throws IOException {
        CompletableFuture<Void> seat = client.connectAsync(Map.of());
        peer = listener.accept();
        peers.add(peer);
        peer.setSoTimeout(60_000);
        peer.setTcpNoDelay(true);
        assertThat(peer.getInputStream().readNBytes(4)).asHexString().isEqualTo(PREAMBLE);
        assertThat(MessageReader.hello(read()).major()).isEqualTo(2);
        return seat;
    }

    private static byte[] seatBytes() {
        return stream(
                Harbour.welcome(CatalogWriter.write(Harbour.CATALOG)),
                new Harbour(0, 0).seat().bytes());
    }

    private static byte[] stream(byte[]... messages) {
        ByteWriter out = new ByteWriter();
        out.raw(HexFormat.of().parseHex(PREAMBLE));
        for (byte[] message : messages) TcpFraming.write(out, message, message.length);
        return out.toBytes();
    }

    /** Returns null at the end of the stream. */
    private byte[] read() throws IOException {
        byte[] length = peer.getInputStream().readNBytes(4);
        return length.length == 0 ? null : peer.getInputStream().readNBytes((int) new ByteReader(length).u32());
    }

    private Message lastBeforeTheEnd() throws IOException {
        Message last = null;
        for (byte[] message = read(); message != null; message = read())
            last = MessageReader.fromClient(Harbour.CATALOG, message);
        return last;
    }
}
