package dev.tickwire.server;

import static dev.tickwire.server.CatalogVisitor.PONG;
import static dev.tickwire.server.CatalogVisitor.TICK;
import static dev.tickwire.server.CatalogVisitor.WELCOME;
import static dev.tickwire.server.SpecBytes.bye;
import static dev.tickwire.server.SpecBytes.command;
import static dev.tickwire.server.SpecBytes.commands;
import static dev.tickwire.server.SpecBytes.hex;
import static dev.tickwire.server.SpecBytes.ping;
import static dev.tickwire.server.SpecBytes.str;
import static dev.tickwire.server.SpecBytes.u16;
import static dev.tickwire.server.SpecBytes.u32;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tickwire.Game;
import dev.tickwire.server.SpecBytes.Hello;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

@Tag("sockets")
@ParameterizedClass
@EnumSource(Via.class)
class CatalogSessionTest extends ServerFixture {
    @Parameter
    Via via;

    @Test
    void allWiresShareAnInstance() throws Exception {
        start(lobby());
        Visitor bob = join("Bob");
        CatalogVisitor ada = join("Ada", via).send(commands(SpecBytes.add(1, 40), SpecBytes.add(2, 2)));
        assertThat(ada.untilConsumed(2).mine("total")).isEqualTo(42L);
        assertThat(ada.mirror.entities().values())
                .anyMatch(held -> "Bob".equals(held.values().get("name")));
        bob.until(() -> bob.mirror.objects().stream()
                .anyMatch(held -> held.values().containsValue("Ada")
                        && held.values().get("total").equals(42)));
    }

    @Test
    void aPongEchoesTheNewestPingAndTellsTheTime() throws Exception {
        start(lobby());
        CatalogVisitor ada = join("Ada", via);
        long tickBefore = ada.mirror.tick();
        ByteBuffer pong =
                ada.send(ping(1, 0), ping(2, 0), ping(0xfffffffeL, tickBefore)).await(PONG);

        assertThat(pong.limit()).isEqualTo(13);
        assertThat(pong.getInt()).isEqualTo(0xfffffffe);
        long tick = pong.getInt();
        assertThat(tick).isGreaterThanOrEqualTo(tickBefore);
        assertThat(pong.getInt()).as("usIntoTick").isPositive();
        ada.until(() -> ada.mirror.tick() >= tick);
    }

    @Test
    void aPongDoesNotWaitForAFrame() throws Exception {
        start(lobby().tickRate(1).sendRate(1));
        CatalogVisitor ada = join("Ada", via);
        long tickBefore = ada.mirror.tick();
        for (int clientMs = 0; clientMs < 10; clientMs++) {
            assertThat(ada.send(ping(clientMs, 0)).await(PONG).getInt()).isEqualTo(clientMs);
        }
        assertThat(ada.mirror.tick() - tickBefore).isLessThan(5);
    }

    @Test
    void theGameIsToldTheRoundTrip() throws Exception {
        start(lobby());
        CatalogVisitor ada = join("Ada", via);
        ada.send(ping(0, ada.mirror.tick())).until(() -> (Long) ada.mine("rttMicros") > 0);
    }

    @Test
    void byeGetsNoKick() throws Exception {
        start(lobby());
        join("Bob");
        Map<Integer, String> departures = Map.of(1000, "LEFT", 4000, "DROPPED", 4004, "DROPPED", 4999, "LEFT");
        for (Map.Entry<Integer, String> each : departures.entrySet()) {
            join("Ada", via)
                    .send(commands(SpecBytes.add(1, 1)), bye(each.getKey()), commands(SpecBytes.add(2, 1)))
                    .isClosedWithoutKick(1000);
            assertThat(nextLog()).isEqualTo("Ada " + each.getValue() + " with 1");
        }
        join("Ada", via).raw.close();
        assertThat(nextLog()).isEqualTo("Ada DROPPED with 0");
    }

    @Test
    void aBadMessageExpelsItsSenderAndDeliversNothing() throws Exception {
        start(lobby());
        Visitor bob = join("Bob");
        byte[] good = SpecBytes.add(2, 10);
        for (byte[] outOfState : List.of(new Hello("Eve").bytes(), hex("82"), hex("02 00 00 00 00 00"), hex("00"))) {
            assertExpelled(outOfState, 1002);
        }
        for (byte[] malformed : List.of(
                commands(),
                commands(good, command(99, 3)),
                commands(good, command(0, 3)),
                commands(good, command(SpecBytes.ADD, 3, u16(1))),
                commands(good, command(SpecBytes.KICK_ME, 3, hex("01 ff"))),
                commands(good, command(SpecBytes.KICK_ME, 3, str("x".repeat(401)))),
                Arrays.copyOf(commands(good), 1024),
                Arrays.copyOf(ping(0, 0), 8),
                Arrays.copyOf(ping(0, 0), 10),
                hex("85"),
                bye(1001),
                bye(3999),
                bye(5000))) {
            assertExpelled(malformed, 1007);
        }
        assertPlaysOn(bob);
    }

    private void assertExpelled(byte[] message, int code) throws Exception {
        CatalogVisitor eve =
                join("Eve", via).send(commands(SpecBytes.add(1, 1)), message, commands(SpecBytes.add(4, 100)));
        assertThat(eve.kicked().code()).as(Arrays.toString(message)).isEqualTo(code);
        assertThat(nextLog()).isEqualTo("Eve EXPELLED with 1");
    }

    @Test
    void whateverTheGameEndsASessionWithIsInAKick() throws Exception {
        start(lobby());
        Closing cut = join("Ada", via)
                .send(commands(command(SpecBytes.KICK_ME, 1, str("é".repeat(100)))))
                .kicked();
        assertThat(cut).isEqualTo(new Closing(4100, "é".repeat(61)));
        join("Ada", via).send(commands(command(SpecBytes.FINISH, 1))).kicked().is(1000, "finished by Ada");
        start(lobby());
        join("Ada", via).send(commands(command(SpecBytes.CRASH, 1))).kicked().is(1011, "failed");
    }

    @Test
    void ticksThatAreGivenUpShowAsOverload() throws Exception {
        CompletableFuture<Void> stall = new CompletableFuture<>();
        start(Game.builder("lobby", Lobby.class, () -> {
                    stall.completeOnTimeout(null, 500, TimeUnit.MILLISECONDS).join();
                    return new Lobby(log);
                })
                .tickRate(50));
        CatalogVisitor ada = open(via).send(new Hello("Ada").bytes());
        ada.expect(WELCOME);
        while ((ada.expect(TICK).get(5) & 0x0c) != 0x0c) {
            assertThat(ada.mirror.tick())
                    .as("the ticks with no OVERLOAD and PERIOD")
                    .isLessThan(50);
        }
    }

    @Test
    void stoppingKicksTheSeatedAndTheUnseatedWith1001() throws Exception {
        start(lobby());
        CatalogVisitor unseated = open(via);
        CatalogVisitor ada = join("Ada", via);
        CompletableFuture<Void> stopped = CompletableFuture.runAsync(server::close);
        ada.kicked().is(1001, "stopping");
        unseated.turnedAway().is(1001, "stopping");
        ada.raw.close();
        unseated.raw.close();
        stopped.get(PATIENCE_S, TimeUnit.SECONDS);
    }

    @Test
    void onlyAPingIsASignOfLife() throws Exception {
        start(lobby(), Server.builder().silenceDeadline(Duration.ofMillis(1500)));
        CatalogVisitor eve = join("Eve", via);
        CatalogVisitor ada = join("Ada", via);
        for (int seq = 1; log.isEmpty(); seq++) {
            eve.send(commands(SpecBytes.add(seq, 0)));
            if (via == Via.WEBSOCKET) eve.raw.send(RawClient.frame(RawClient.FINAL | RawClient.PONG, new byte[0]));
            ada.send(ping(seq, ada.mirror.tick())).await(PONG);
            ada.expect(TICK);
        }
        eve.kicked().is(4001, "no PING for 1500 ms");
        assertThat(log).containsExactly("Eve DROPPED with 0");
        ada.send(commands(SpecBytes.add(1, 1))).untilConsumed(1);
    }

    @Test
    void aClientThatKeepsPingingAndDoesNotReadIsOwedOnePong() throws Exception {
        start(lobby());
        Visitor bob = join("Bob");
        CatalogVisitor eve = join("Eve", via);
        bob.until(() -> bob.held() == 3);
        // She catches up and says so, or she might be skipped as lagging.
        for (int i = 0; i < 2; i++) eve.send(ping(0, eve.mirror.tick())).await(PONG);
        // One frame of this size fills her socket. From then on, each ping comes in a read of its own.
        eve.send(commands(command(SpecBytes.FLOOD, 1, u32(500_000))));
        await("the flood to reach her", () -> eve.raw.in.available() > 10_000);
        int rounds = 22;
        for (int round = 1; round <= rounds; round++) {
            int total = round;
            // A pong would rightly ride with a frame that was already on its way. Two round trips see the last one out.
            if (round > 2) eve.send(ping(round, 0));
            eve.send(commands(SpecBytes.add(round + 1, 1)));
            bob.until(() -> bob.mirror.objects().get(2).values().get("total").equals(total));
        }

        assertThat(eve.await(PONG).getInt()).isEqualTo(rounds);
    }

    @Test
    void aReaderThatStallsIsSkippedAndThenLeapsToThePresent() throws Exception {
        start(lobby());
        Visitor bob = join("Bob");
        CatalogVisitor eve = join("Eve", via).send(commands(command(SpecBytes.FLOOD, 1, u32(100_000))));
        long resumeAt = eve.mirror.tick() + 25;
        bob.until(() -> (Integer) bob.shared("ticks") >= resumeAt);

        int staleLongFrames = 0;
        while (eve.mirror.tick() < resumeAt) {
            if (eve.expect(TICK).limit() > 100_000) staleLongFrames++;
        }
        assertThat(staleLongFrames).isBetween(1, 5);
    }

    @Test
    void aPingThatIsFarBehindStopsTheFramesUntilALaterOne() throws Exception {
        start(lobby());
        Visitor bob = join("Bob");
        CatalogVisitor eve = join("Eve", via);
        long applied = eve.mirror.tick();
        eve.send(ping(1, applied)).await(PONG);
        bob.until(() -> (Integer) bob.shared("ticks") >= applied + 90);

        eve.send(ping(2, applied)).await(PONG);
        assertThat(eve.mirror.tick() - applied)
                .as("the ticks sent, at 50 a second")
                .isBetween(40L, 85L);
        eve.send(ping(3, eve.mirror.tick())).until(() -> eve.mirror.tick() > applied + 90);
    }
}
