package dev.tickwire.server;

import static dev.tickwire.server.RawClient.BINARY;
import static dev.tickwire.server.RawClient.FINAL;
import static dev.tickwire.server.RawClient.PING;
import static dev.tickwire.server.RawClient.PONG;
import static dev.tickwire.server.RawClient.binary;
import static dev.tickwire.server.RawClient.frame;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tickwire.Applicant;
import dev.tickwire.Identity;
import dev.tickwire.Setup;
import java.io.IOException;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Floods from one address. Loopback is exempt from those limits, so each client's address comes as a trusted proxy would give it. */
@Tag("sockets")
class FloodTest extends ServerFixture {
    private static final String EVE = "203.0.113.66";
    private static final String BOB = "203.0.113.2";

    private static Server.Builder behindAProxy() {
        return Server.builder().trustProxy("127.0.0.1").helloDeadline(Duration.ofSeconds(PATIENCE_S));
    }

    private Visitor knock(String address, String target) {
        return connect(target, "X-Forwarded-For", address).send(hello("Ada"));
    }

    private RawClient idle(String address) throws IOException {
        RawClient client = raw().upgrade("/lobby", "X-Forwarded-For: " + address);
        client.send(frame(FINAL | PING, new byte[0])).next(PONG);
        return client;
    }

    @Test
    void aFullServerSaysSoOnEveryPortAndStillAnswersItsProbes() throws Exception {
        start(lobby(), behindAProxy().maxConnections(2));
        Visitor ada = join("Ada");
        RawClient last = idle(BOB);

        raw().upgrade("/lobby").closing().is(1013, "maxConnections");
        open(Via.TCP).turnedAway().is(1013, "maxConnections");
        HttpResponse<String> page = get("/lobby/schema.json");
        assertThat(page.statusCode()).isEqualTo(503);
        assertThat(page.body()).contains("maxConnections");
        assertThat(header(page, "Retry-After")).isEqualTo("5");
        assertThat(get("/healthz").statusCode()).isEqualTo(200);
        assertThat(reached("maxConnections")).isEqualTo(3);
        assertPlaysOn(ada);

        last.close();
        await("its place to be free", () -> gauge("tickwire.connections") == 1);
        join("Bob");
    }

    @Test
    void aFloodOfConnectionsCostsOnlyItsAddress() throws Exception {
        start(lobby(), behindAProxy());
        List<RawClient> kept = new ArrayList<>();
        for (int i = 0; i < 64; i++) kept.add(idle(EVE));
        for (int i = 0; i < 200; i++) {
            try (RawClient refused = raw().upgrade("/lobby", "X-Forwarded-For: " + EVE)) {
                refused.closing().is(1013, "64 connections that have no seat");
            }
        }
        assertThat(reached("maxUnseatedPerAddress")).isEqualTo(200);
        assertPlaysOn(knock(BOB, "/lobby").seated());

        messages.readWelcome(kept.get(0).send(binary(hello("Eve"))).next(BINARY));
        assertPlaysOn(knock(EVE, "/lobby").seated());
    }

    @Test
    void anAddressThatConnectsOverAndOverIsToldToWait() throws Exception {
        start(lobby(), behindAProxy().requestsPerSecond(1));
        int admitted = 0;
        RawClient.Frame answer;
        do {
            assertThat(admitted++).isLessThan(10 + PATIENCE_S);
            answer = raw().upgrade("/lobby", "X-Forwarded-For: " + EVE)
                    .send(frame(FINAL | PING, new byte[0]))
                    .next();
        } while (answer.opcode() == PONG);

        assertThat(admitted).isGreaterThan(10);
        assertThat(new String(answer.payload(), UTF_8)).contains("too many requests");
        assertThat(reached("requestsPerSecond")).isOne();
        assertPlaysOn(knock(BOB, "/lobby").seated());
    }

    @Test
    void anIpv6SubscriberIsOneAddressAndLoopbackIsExempt() throws Exception {
        start(lobby(), behindAProxy().maxUnseatedPerAddress(1));
        idle("2001:db8:0:1::1");
        idle("2001:db8:0:2::1");
        idle("127.0.0.1");
        idle("127.0.0.1");

        raw().upgrade("/lobby", "X-Forwarded-For: 2001:db8:0:1:ffff::2")
                .closing()
                .is(1013, "no seat");
    }

    @Test
    void onlyATrustedProxyCanNameAnAddress() throws Exception {
        Function<Applicant, CompletableFuture<Identity>> noting = applicant -> {
            log.add(applicant.address().getHostAddress());
            return CompletableFuture.completedFuture(Identity.anonymous());
        };
        start(lobby().admission(noting), Server.builder().trustProxy("10.0.0.0/8"));
        knock(EVE, "/lobby").seated();
        start(lobby().admission(noting), behindAProxy());
        knock(BOB + ", " + EVE, "/lobby").seated();

        assertThat(log).containsExactly("127.0.0.1", EVE);
    }

    @Test
    void anAddressCanHaveOnlySoManySeatsHeld() throws Exception {
        start(lobby().grace(Duration.ofMinutes(1)), behindAProxy().maxHeldSeatsPerAddress(2));
        Visitor bob = knock(BOB, "/lobby").seated();
        List<RawClient> seated = new ArrayList<>();
        for (char each = 'A'; each <= 'C'; each++) seated.add(withSecret("/lobby", "join", each, 0));
        for (RawClient client : seated) client.next(BINARY);

        for (RawClient client : seated) client.close();
        assertThat(nextLog()).as("the one that can't be held").isEqualTo("Eve DROPPED with 0");
        knock(EVE, "/lobby").closing().is(1013, "2 seats are being held for this address");
        assertThat(reached("maxHeldSeatsPerAddress")).isEqualTo(2);

        for (char each = 'A'; each <= 'C'; each++)
            withSecret("/lobby?instance=" + bob.instanceId, "resume", each, 1).next();
        assertThat(List.of(nextLog(), nextLog())).containsOnly("Eve is back with 0");
        assertPlaysOn(knock(EVE, "/lobby").seated());
    }

    private RawClient withSecret(String target, String verb, char letter, int attempt) throws IOException {
        String offer = "%s.%s.c.%d".formatted(verb, letter + SECRET.substring(1), attempt);
        return raw().upgrade(target, "X-Forwarded-For: " + EVE, "Sec-WebSocket-Protocol: tickwire, " + offer)
                .send(binary(hello("Eve")));
    }

    @Test
    void aFloodOfRoomNamesMakesOnlySoManyRooms() throws Exception {
        start(lobby().roomsOnDemand(), behindAProxy().maxRoomsPerAddress(3));
        Visitor first = knock(EVE, "/lobby?room=0").seated();
        for (int room = 1; room < 3; room++) knock(EVE, "/lobby?room=" + room).seated();
        for (int room = 3; room < 20; room++)
            knock(EVE, "/lobby?room=" + room).closing().is(1013, "3 rooms that are still open");

        assertThat(gauge("tickwire.instances")).isEqualTo(3);
        assertThat(reached("maxRoomsPerAddress")).isEqualTo(17);
        knock(BOB, "/lobby?room=his").seated();
        knock(EVE, "/lobby?room=his").seated();

        first.leave();
        server.find(game, first.instanceId).ifPresent(room -> room.ended().join());
        await("the room to be forgotten", () -> gauge("tickwire.instances") == 3);
        knock(EVE, "/lobby?room=another").seated();
    }

    @Test
    void aGuesserOfInviteCodesLearnsNothingMoreOnceItHasRunOut() throws Exception {
        start(lobby(), behindAProxy().unknownRoomsPerMinute(1));
        String code = server.create(game, Setup.withInviteCode().keepWhenEmpty())
                .join()
                .room()
                .orElseThrow();
        knock(EVE, "/lobby?room=wrong").closing().is(4900, "no such room");

        Closing wrong = knock(EVE, "/lobby?room=wronger").closing();
        wrong.is(1013, "too many rooms that don't exist");
        assertThat(knock(EVE, "/lobby?room=" + code).closing()).isEqualTo(wrong);
        assertThat(reached("unknownRoomsPerMinute")).isEqualTo(2);
        knock(BOB, "/lobby?room=" + code).seated();
        knock(EVE, "/lobby").seated();
    }
}
