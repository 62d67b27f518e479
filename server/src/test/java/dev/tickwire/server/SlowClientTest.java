package dev.tickwire.server;

import static dev.tickwire.server.RawClient.BINARY;
import static dev.tickwire.server.RawClient.FINAL;
import static dev.tickwire.server.RawClient.PING;
import static dev.tickwire.server.RawClient.PONG;
import static dev.tickwire.server.RawClient.binary;
import static dev.tickwire.server.RawClient.frame;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tickwire.internal.wire.packed.PackedMirror;
import dev.tickwire.internal.wire.packed.Revision;
import java.time.Duration;
import java.util.Collections;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

@Tag("sockets")
class SlowClientTest extends ServerFixture {
    private static final Duration SHORT = Duration.ofSeconds(2);

    private void awaitTicks(Visitor visitor, int ticks) throws InterruptedException {
        long end = visitor.mirror.tick() + ticks;
        visitor.until(() -> visitor.mirror.tick() >= end);
    }

    @Test
    @Execution(ExecutionMode.CONCURRENT)
    void noHelloIs4002AndPingsDoNotPutItOff() throws Exception {
        start(lobby(), Server.builder().helloDeadline(SHORT));
        long startNanos = System.nanoTime();
        RawClient idle = raw().upgrade("/lobby");
        raw().upgrade("/lobby").dripUntilCutOff(frame(FINAL | PING, new byte[0]));
        idle.closing().is(4002, "no hello within 2000 ms");
        assertThat(System.nanoTime() - startNanos).isGreaterThan(SHORT.toNanos());
    }

    @Test
    void anIdleOrDrippingHttpConnectionIsClosed() throws Exception {
        start(lobby(), Server.builder().helloDeadline(SHORT));
        RawClient idle = raw();
        RawClient keptAlive = raw().send("GET /healthz HTTP/1.1\r\n\r\n");
        raw().send("GET /healthz HTTP/1.1\r\nSlow: ").dripUntilCutOff(new byte[] {'x'});
        assertThat(idle.rest()).isEmpty();
        assertThat(keptAlive.rest()).endsWith("\r\n\r\nok\n");
    }

    @Test
    void silenceIs4001ButPongsAloneKeepAClientSeated() throws Exception {
        start(lobby(), Server.builder().silenceDeadline(Duration.ofSeconds(3)));
        Visitor quiet = join("Bob");
        joinRaw("Eve").closing().is(4001, "3000 ms");
        assertThat(nextLog()).isEqualTo("Eve DROPPED with 0");
        assertPlaysOn(quiet);
        assertThat(quiet.mine("rttMicros")).isPositive();
    }

    @Test
    void anUnansweredPingStopsUpdatesUntilItsPongAndAForgedOneIsIgnored() throws Exception {
        start(lobby());
        PackedMirror mirror = PackedMirror.of(schema, Revision.ONE);
        RawClient eve = joinRaw("Eve");
        byte[] first = null;
        int pingsInARow = 0;
        while (pingsInARow < 2) {
            RawClient.Frame frame = eve.next();
            pingsInARow = frame.opcode() == PING ? pingsInARow + 1 : 0;
            if (frame.opcode() == BINARY) {
                mirror.apply(frame.payload());
            } else if (first == null) {
                first = frame.payload();
                eve.send(frame(FINAL | PONG, new byte[8]), frame(FINAL | PONG, new byte[0]));
            }
        }
        assertThat(mirror.objects().get(1).values()).containsEntry("rttMicros", 0);
        long stoppedAt = mirror.tick();

        eve.send(frame(FINAL | PONG, eve.next(PING)));
        mirror.apply(eve.next(BINARY));
        assertThat(mirror.tick() - stoppedAt)
                .as("the ticks that one update leaps")
                .isGreaterThan(10);
    }

    @Test
    void aReaderThatStallsIsSkippedAndThenLeapsToThePresent() throws Exception {
        start(lobby());
        Visitor bob = join("Bob");
        RawClient eve = joinRaw("Eve").send(binary(messages.cmd("flood", Map.of("value", 100_000))));
        // Too short a time for a ping to be overdue, so only the full socket can hold updates back.
        bob.until(() -> bob.held() == 3);
        awaitTicks(bob, 40);
        int resumedAt = (Integer) bob.shared("ticks");

        PackedMirror mirror = PackedMirror.of(schema, Revision.ONE);
        int staleLongUpdates = 0;
        while (!mirror.isSeated() || (Integer) mirror.objects().get(0).values().get("ticks") < resumedAt) {
            RawClient.Frame frame = eve.next();
            if (frame.opcode() == PING) eve.send(frame(FINAL | PONG, frame.payload()));
            else mirror.apply(frame.payload());
            if (frame.payload().length > 100_000) staleLongUpdates++;
        }
        assertThat(staleLongUpdates).isBetween(1, 5);
        assertPlaysOn(bob);
    }

    @Test
    @Execution(ExecutionMode.CONCURRENT)
    void aReaderThatNeverReadsIsDroppedAndItsSocketFreed() throws Exception {
        start(lobby());
        Visitor bob = join("Bob");
        RawClient eve = joinRaw("Eve").send(binary(messages.cmd("flood", Map.of("value", 100_000))));
        eve.dripUntilCutOff(frame(FINAL | PONG, new byte[0]));
        assertThat(nextLog()).isEqualTo("Eve DROPPED with 0");
        assertPlaysOn(bob);
    }

    @Test
    @Execution(ExecutionMode.CONCURRENT)
    void aClientThatAnswersNoPingEndsWith1013() throws Exception {
        start(lobby(), Server.builder().silenceDeadline(Duration.ofMinutes(1)));
        assertThat(joinRaw("Eve").closing().code()).isEqualTo(1013);
        assertThat(nextLog()).isEqualTo("Eve DROPPED with 0");
    }

    @Test
    void pingsFromAClientThatDoesNotReadAreNotAllAnswered() throws Exception {
        start(lobby(), Server.builder().pingsPerSecond(10_000));
        RawClient eve = raw().upgrade("/lobby");
        int pings = 20_000;
        eve.send(Collections.nCopies(pings, frame(FINAL | PING, new byte[125])).toArray(byte[][]::new));
        // Once the game has her, the server has read every ping.
        eve.send(frame(FINAL | PING, "last".getBytes(UTF_8)), binary(hello("Eve")));
        Visitor bob = join("Bob");
        bob.until(() -> bob.held() == 3);

        int pongs = 0;
        while (eve.next(PONG).length == 125) pongs++;
        assertThat(pongs).isBetween(1, pings / 10);
    }
}
