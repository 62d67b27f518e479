package dev.tickwire.server;

import static dev.tickwire.server.RawClient.concat;
import static dev.tickwire.server.SpecBytes.hex;
import static dev.tickwire.server.SpecBytes.u32;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tickwire.server.SpecBytes.Hello;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("sockets")
class CatalogFramingTest extends ServerFixture {
    @Test
    void theFirstSubprotocolThatIsKnownIsSelected() throws Exception {
        start(lobby());
        assertThat(answerTo("typhon.2")).containsIgnoringCase("sec-websocket-protocol: typhon.2\r\n");
        assertThat(answerTo("typhon.3, typhon.2, tickwire"))
                .containsIgnoringCase("sec-websocket-protocol: typhon.2\r\n");
        assertThat(answerTo("tickwire, typhon.2")).containsIgnoringCase("sec-websocket-protocol: tickwire\r\n");
        RawClient packed = raw().upgrade("/lobby", "Sec-WebSocket-Protocol: tickwire, typhon.2");
        assertThat(messages.readWelcome(
                        packed.send(RawClient.binary(hello("Ada"))).next(RawClient.BINARY)))
                .isPositive();
    }

    private String answerTo(String offer) throws IOException {
        return raw().send(RawClient.upgradeRequest("/lobby", "Sec-WebSocket-Protocol: " + offer))
                .head();
    }

    @Test
    void aRefusedUpgradeEndsInAKick() throws Exception {
        start(lobby());
        openWebSocket("/lobby", "Origin: https://elsewhere.example")
                .turnedAway()
                .is(4003, "allowOrigin");
        openWebSocket("/chess").turnedAway().is(4900, "connect to /lobby");
        openWebSocket("/lobby?room=den")
                .send(new Hello("Ada").bytes())
                .turnedAway()
                .is(4900, "no such room");
    }

    @Test
    void onAWebSocketOnlyTextAndTheClientsOwnCloseGetNoKick() throws Exception {
        start(lobby());
        byte[] text = RawClient.frame(RawClient.FINAL | RawClient.TEXT, hex("84"));
        write(open(Via.WEBSOCKET), text).isClosedWithoutKick(1002);
        write(join("Eve", Via.WEBSOCKET), text).isClosedWithoutKick(1002);
        write(join("Eve", Via.WEBSOCKET), RawClient.closeFrame(1000)).isClosedWithoutKick(1000);

        open(Via.WEBSOCKET).send(new byte[0]).turnedAway().is(1002, "empty");
        join("Eve", Via.WEBSOCKET).send(new byte[0]).kicked().is(1002, "empty");
        write(open(Via.WEBSOCKET), RawClient.header(RawClient.BINARY, 16_385))
                .turnedAway()
                .is(1009, "16384 bytes");
        write(join("Eve", Via.WEBSOCKET), RawClient.header(RawClient.BINARY, 1025))
                .kicked()
                .is(1009, "1024 bytes");
    }

    private static CatalogVisitor write(CatalogVisitor visitor, byte[] bytes) throws IOException {
        visitor.raw.send(bytes);
        return visitor;
    }

    @Test
    void aWebSocketMessageMayComeInFragments() throws Exception {
        start(lobby());
        byte[] hello = new Hello("Ada").bytes();
        byte[] fragments = concat(
                RawClient.frame(RawClient.BINARY, Arrays.copyOf(hello, 9)),
                RawClient.frame(RawClient.FINAL, Arrays.copyOfRange(hello, 9, hello.length)));
        assertThat(write(open(Via.WEBSOCKET), fragments).seated().mine("name")).isEqualTo("Ada");
    }

    @Test
    void aLateHelloIs4002EvenIfItHasBegun() throws Exception {
        start(lobby(), Server.builder().helloDeadline(Duration.ofSeconds(2)));
        List<CatalogVisitor> late = new ArrayList<>();
        for (Via via : Via.values()) {
            CatalogVisitor slow = open(via);
            late.add(write(slow, Arrays.copyOf(slow.framed(new Hello("Eve").bytes()), 12)));
            late.add(open(via));
        }
        for (CatalogVisitor each : late) each.turnedAway().is(4002, "2000 ms");
    }

    @Test
    void aWrongPreambleIsClosedWithNothingMore() throws Exception {
        start(lobby());
        assertThat(rawTcp().send("TYP3").rest()).isEqualTo("TYP2");
        assertThat(rawTcp().send("GET / HTTP/1.1\r\n\r\n").rest()).isEqualTo("TYP2");
    }

    @Test
    void aBadLengthIsClosedBeforeItsBodyWithNoKick() throws Exception {
        start(lobby());
        Visitor bob = join("Bob");
        for (long length : new long[] {0, 16_385, 0x80000000L, 0xffffffffL}) {
            assertThat(write(open(Via.TCP), u32(length)).next()).isNull();
        }
        for (long length : new long[] {0, 1025, 0xffffffffL}) {
            write(join("Eve", Via.TCP), u32(length)).isClosedWithoutKick(length == 0 ? 1002 : 1009);
            assertThat(nextLog()).isEqualTo("Eve EXPELLED with 0");
        }
        assertPlaysOn(bob);
    }

    @Test
    void aTcpStreamMayBeCutAnywhere() throws Exception {
        start(lobby());
        Visitor bob = join("Bob");
        CatalogVisitor ada = new CatalogVisitor(rawTcp(), Via.TCP, catalog);
        byte[] stream = concat(SpecBytes.PREAMBLE, ada.framed(new Hello("Ada").bytes()));
        for (int from = 0; from < stream.length; from += 3) {
            ada.raw.send(Arrays.copyOfRange(stream, from, Math.min(from + 3, stream.length)));
            long tick = bob.mirror.tick();
            bob.until(() -> bob.mirror.tick() > tick);
        }
        assertThat(ada.raw.in.readNBytes(4)).isEqualTo(SpecBytes.PREAMBLE);
        assertThat(ada.seated().mine("name")).isEqualTo("Ada");
    }

    @Test
    void aTcpClientThatSendsNothingIsKickedAndLetGo() throws Exception {
        start(lobby(), Server.builder().helloDeadline(Duration.ofMillis(200)));
        CatalogVisitor mute = new CatalogVisitor(rawTcp(), Via.TCP, catalog);
        mute.raw.in.skipNBytes(4);
        mute.turnedAway().is(4002, "200 ms");
        mute.raw.dripUntilCutOff(new byte[1]);
    }
}
