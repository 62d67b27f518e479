package dev.tickwire.server;

import static dev.tickwire.server.RawClient.BINARY;
import static dev.tickwire.server.RawClient.CLOSE;
import static dev.tickwire.server.RawClient.CONTINUATION;
import static dev.tickwire.server.RawClient.FINAL;
import static dev.tickwire.server.RawClient.PING;
import static dev.tickwire.server.RawClient.PONG;
import static dev.tickwire.server.RawClient.binary;
import static dev.tickwire.server.RawClient.closeFrame;
import static dev.tickwire.server.RawClient.concat;
import static dev.tickwire.server.RawClient.frame;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("sockets")
class PlayTest extends ServerFixture {
    @BeforeEach
    void startLobby() {
        start(lobby());
    }

    @Test
    void twoClientsSeeEachOthersCommands() throws Exception {
        Visitor ada = join("Ada");
        Visitor bob = join("Bob");
        ada.send(add(7));
        bob.until(() -> bob.mirror.objects().get(2).values().get("total").equals(7));
        assertThat(bob.mirror.objects().get(2).values()).containsEntry("name", "Ada");
        assertThat(bob.instanceId).isEqualTo(ada.instanceId).isBetween(1L, 0xffff_ffffL);
    }

    @Test
    void theFirstUpdateGoesOutOnTheTickOfTheWelcome() throws Exception {
        assertThat(join("Ada").mirror.tick()).isZero();
    }

    @Test
    void aHelloAndCommandsMayFollowTheUpgradeRequestInOneWrite() throws Exception {
        byte[] request = RawClient.upgradeRequest("/lobby").getBytes(UTF_8);
        RawClient ada = raw().send(request, binary(hello("Ada")), binary(add(2)), binary(add(3)), closeFrame(1000));
        assertThat(ada.head()).startsWith("HTTP/1.1 101");
        assertThat(nextLog()).isEqualTo("Ada LEFT with 5");
    }

    @Test
    void messagesMayComeInFragmentsAndAByteAtATimeWithPingsBetween() throws Exception {
        byte[] hello = hello("Ada");
        RawClient ada = raw().upgrade("/lobby");
        byte[] stream = concat(
                frame(BINARY, Arrays.copyOf(hello, 3)),
                frame(FINAL | PING, "hi".getBytes(UTF_8)),
                frame(CONTINUATION, new byte[0]),
                frame(FINAL | CONTINUATION, Arrays.copyOfRange(hello, 3, hello.length)),
                binary(add(4)));
        for (byte one : stream) ada.send(new byte[] {one});
        assertThat(ada.next(PONG)).asString(UTF_8).isEqualTo("hi");
        ada.send(closeFrame(1000));
        assertThat(nextLog()).isEqualTo("Ada LEFT with 4");
    }

    @ParameterizedTest
    @ValueSource(ints = {200, 100_000})
    void longUpdatesArriveWhole(int bytes) throws Exception {
        Visitor ada = join("Ada").send(messages.cmd("flood", Map.of("value", bytes)));
        ada.until(() -> ((byte[]) ada.me().get("noise")).length == bytes);
        assertThat((byte[]) ada.me().get("noise")).containsOnly(((Number) ada.shared("ticks")).byteValue());
        assertPlaysOn(ada);
    }

    @ParameterizedTest
    @CsvSource({"1000, LEFT", "1001, LEFT", "1005, LEFT", "1011, DROPPED", "4001, DROPPED"})
    void aClientsCloseIsEchoedAndSaysWhyItLeft(int code, String reason) throws Exception {
        RawClient ada = joinRaw("Ada").send(code == 1005 ? frame(FINAL | CLOSE, new byte[0]) : closeFrame(code));
        assertThat(ada.closing().code()).isEqualTo(code);
        assertThat(nextLog()).isEqualTo("Ada " + reason + " with 0");
        assertThat(nextLog()).isEqualTo("disposed EMPTY");
    }

    @Test
    void aLinkThatJustEndsIsDropped() throws Exception {
        joinRaw("Ada").socket.shutdownOutput();
        assertThat(nextLog()).isEqualTo("Ada DROPPED with 0");
    }

    @Test
    void aLongReasonIsCutBetweenCodePoints() throws Exception {
        Visitor ada = join("Ada").send(messages.cmd("kickMe", Map.of("text", "🚀".repeat(100))));
        assertThat(ada.closing()).isEqualTo(new Closing(4100, "🚀".repeat(30)));
    }

    @Test
    void anInstanceThatEndsSendsItsLastStateAndThenCloses() throws Exception {
        Visitor ada = join("Ada").send(add(9)).send(messages.cmd("finish", Map.of()));
        ada.closing().is(1000, "finished by Ada");
        ada.until(() -> ada.mine("total") == 9);
    }

    @Test
    void theTickwireSubprotocolIsSelectedOnlyIfOffered() throws Exception {
        String offered = RawClient.upgradeRequest(
                "/lobby", "Sec-WebSocket-Protocol: other", "Sec-WebSocket-Protocol: x, tickwire");
        assertThat(raw().send(offered).head()).containsIgnoringCase("sec-websocket-protocol: tickwire\r\n");
        String other = RawClient.upgradeRequest(
                "/lobby", "Sec-WebSocket-Protocol: other", "Sec-WebSocket-Extensions: permessage-deflate");
        assertThat(raw().send(other).head())
                .startsWith("HTTP/1.1 101")
                .doesNotContainIgnoringCase("sec-websocket-protocol", "extensions");
    }
}
