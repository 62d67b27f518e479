package dev.tickwire.server;

import static dev.tickwire.server.RawClient.BINARY;
import static dev.tickwire.server.RawClient.CONTINUATION;
import static dev.tickwire.server.RawClient.FINAL;
import static dev.tickwire.server.RawClient.PING;
import static dev.tickwire.server.RawClient.binary;
import static dev.tickwire.server.RawClient.concat;
import static dev.tickwire.server.RawClient.frame;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tickwire.internal.wire.catalog.Tick;
import java.time.Duration;
import java.util.Collections;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** What one client may send and leave unread: each limit's setting, its refusal and its count. */
@Tag("sockets")
class ClientLimitsTest extends ServerFixture {
    private static final Duration SHORT = Duration.ofSeconds(1);

    private static byte[][] times(int count, byte[] frame) {
        return Collections.nCopies(count, frame).toArray(byte[][]::new);
    }

    @Test
    @Execution(ExecutionMode.CONCURRENT)
    void aHelloOrARequestThatComesAByteAtATimeIsCutOffAtTheDeadline() throws Exception {
        start(lobby(), Server.builder().helloDeadline(SHORT.multipliedBy(2)));
        RawClient packed = raw().upgrade("/lobby").send(RawClient.header(FINAL | BINARY, 10_000));
        packed.dripUntilCutOff(new byte[1]);
        open(Via.TCP).raw.send(SpecBytes.u32(10_000)).dripUntilCutOff(new byte[1]);
        raw().send("GET /").dripUntilCutOff(new byte[] {'x'});

        assertThat(reached("helloDeadline")).isEqualTo(3);
        await("the sockets to be freed", () -> gauge("tickwire.connections") == 0);
    }

    @Test
    void aHelloThatComesAByteAtATimeWithinTheDeadlineIsSeated() throws Exception {
        start(lobby(), Server.builder().helloDeadline(Duration.ofSeconds(PATIENCE_S)));
        RawClient ada = raw();
        for (byte each : concat(RawClient.upgradeRequest("/lobby").getBytes(UTF_8), binary(hello("Ada")))) {
            ada.send(new byte[] {each});
        }

        assertThat(ada.head()).startsWith("HTTP/1.1 101");
        assertThat(messages.readWelcome(ada.next(BINARY))).isPositive();
    }

    @Test
    void aHelloOverItsSizeIs1009() throws Exception {
        start(lobby().maxHelloBytes(300));
        connect("/lobby").send(new byte[301]).closing().is(1009, "300 bytes");
        openWebSocket("/lobby").send(new byte[301]).turnedAway().is(1009, "300 bytes");
        open(Via.TCP).send(new byte[301]).isClosedWithoutKick(1009);

        assertThat(reached("maxHelloBytes")).isEqualTo(3);
        assertThat(reached("maxMessageBytes")).isZero();
    }

    @Test
    void aLaterMessageOverItsSizeIs1009() throws Exception {
        start(lobby().maxMessageBytes(2000));
        join("Eve").send(new byte[2001]).closing().is(1009, "2000 bytes");
        join("Eve", Via.WEBSOCKET).send(new byte[2001]).kicked().is(1009, "2000 bytes");
        join("Eve", Via.TCP).send(new byte[2001]).isClosedWithoutKick(1009);

        assertThat(reached("maxMessageBytes")).isEqualTo(3);
        assertThat(reached("maxHelloBytes")).isZero();
    }

    @Test
    void endlessFragmentsEndWhetherOrNotTheyCarryBytes() throws Exception {
        start(lobby());
        Visitor bob = join("Bob");
        byte[] opening = frame(BINARY, new byte[1]);

        joinRaw("Eve")
                .send(opening)
                .send(times(2000, frame(CONTINUATION, new byte[1])))
                .closing()
                .is(1009, "1024 bytes");
        joinRaw("Eve")
                .send(opening)
                .send(times(20_000, frame(CONTINUATION, new byte[0])))
                .closing()
                .is(1008, "empty fragments");

        assertThat(reached("maxMessageBytes")).isOne();
        assertThat(reached("pingsPerSecond")).isOne();
        assertPlaysOn(bob);
    }

    @Test
    void aPingFloodFromAPeerThatNeverReadsLosesItsSocket() throws Exception {
        start(lobby(), Server.builder().pingsPerSecond(100));
        Visitor bob = join("Bob");

        joinRaw("Eve").dripUntilCutOff(concat(times(500, frame(FINAL | PING, new byte[125]))));
        assertThat(nextLog()).isEqualTo("Eve EXPELLED with 0");
        join("Mal", Via.TCP).send(times(2000, SpecBytes.ping(1, 0))).kicked().is(1008, "100 a second");

        assertThat(reached("pingsPerSecond")).isEqualTo(2);
        assertPlaysOn(bob);
    }

    @Test
    void commandsPastTheRateAreRefusedOneByOne() throws Exception {
        start(lobby().commandsPerSecond(1));
        CatalogVisitor eve = join("Eve", Via.TCP);
        for (int seq = 1; seq <= 300; seq += 100) {
            byte[][] hundred = IntStream.range(seq, seq + 100)
                    .mapToObj(each -> SpecBytes.add(each, 1))
                    .toArray(byte[][]::new);
            eve.send(SpecBytes.commands(hundred)).untilConsumed(seq + 99);
        }

        assertThat((Long) eve.mine("total")).isBetween(255L, 255L + PATIENCE_S).isEqualTo(300 - eve.refusals.size());
        assertThat(eve.refusals).last().isEqualTo(new Tick.Ack(300, 1));
        assertThat(reached("commandsPerSecond")).isEqualTo(eve.refusals.size());
    }

    @Test
    void bytesPastTheBudgetAreRefused() throws Exception {
        start(lobby(), Server.builder().inboundBytesPerSecond(1));
        CatalogVisitor eve = join("Eve", Via.TCP).send(times(120, SpecBytes.ping(1, 0)));

        assertThat(eve.send(SpecBytes.commands(SpecBytes.add(1, 1), SpecBytes.add(2, 1), SpecBytes.add(3, 1)))
                        .untilConsumed(3)
                        .refusals)
                .hasSize(3);
        assertThat(reached("inboundBytesPerSecond")).isEqualTo(3);
    }

    @Test
    void commandsTooFarAheadOfTheAckAre1008() throws Exception {
        start(lobby());
        joinRaw("Eve").send(times(20_000, binary(add(0)))).closing().is(1008, "255");

        assertThat(reached("commandsAhead")).isOne();
    }

    @Test
    @Execution(ExecutionMode.CONCURRENT)
    void aSilentClientIs4001() throws Exception {
        start(lobby(), Server.builder().silenceDeadline(SHORT));
        joinRaw("Eve").closing().is(4001, "1000 ms");

        assertThat(reached("silenceDeadline")).isOne();
    }

    @Test
    @Execution(ExecutionMode.CONCURRENT)
    void aClientThatTakesNoUpdatesIs1013() throws Exception {
        start(lobby().stallDeadline(SHORT), Server.builder().silenceDeadline(Duration.ofMinutes(1)));
        joinRaw("Eve").closing().is(1013, "no room for an update for 1000 ms");

        assertThat(nextLog()).isEqualTo("Eve DROPPED with 0");
        assertThat(reached("stallDeadline")).isOne();
    }

    @Test
    void aSeatIsGoneAfterItsGrace() throws Exception {
        start(lobby().grace(Duration.ofMillis(100)));
        Visitor bob = join("Bob");
        offerSecret("/lobby", "join." + SECRET + ".c.0").seated().close();
        assertThat(nextLog()).isEqualTo("Ada DROPPED with 0");

        assertThat(offerSecret("/lobby?instance=" + bob.instanceId, "resume." + SECRET + ".c.1")
                        .closing()
                        .code())
                .isEqualTo(4903);
        assertThat(reached("grace")).isOne();
    }

    @Test
    void aSeatThatIsResumedOverAndOverIs1013AndStaysAsItIs() throws Exception {
        start(lobby().grace(Duration.ofMinutes(1)));
        Visitor holder = offerSecret("/lobby", "join." + SECRET + ".c.0").seated();
        String target = "/lobby?instance=" + holder.instanceId;

        RawClient.Frame answer;
        int attempt = 0;
        do {
            assertThat(++attempt).isLessThan(200);
            answer = raw().upgrade(target, "Sec-WebSocket-Protocol: tickwire, resume." + SECRET + ".c." + attempt)
                    .send(binary(hello("Ada")))
                    .next();
        } while (answer.opcode() != RawClient.CLOSE);

        assertThat(new String(answer.payload(), UTF_8)).contains("more than 2 times a second");
        assertThat(reached("returns")).isOne();
        assertThat(get("/lobby/instances").body()).contains("\"players\":1,");
    }

    @Test
    void aPageOfAnotherOriginIs4003() throws Exception {
        start(lobby(), Server.builder().allowOrigin("https://friend.example"));
        raw().upgrade("/lobby", "Origin: https://other.example").closing().is(4003, "allowOrigin");

        assertThat(reached("allowOrigin")).isOne();
    }
}
