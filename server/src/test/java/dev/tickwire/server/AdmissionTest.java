package dev.tickwire.server;

import static dev.tickwire.server.CatalogVisitor.PONG;
import static dev.tickwire.server.CatalogVisitor.WELCOME;
import static dev.tickwire.server.SpecBytes.bye;
import static dev.tickwire.server.SpecBytes.commands;
import static dev.tickwire.server.SpecBytes.hex;
import static dev.tickwire.server.SpecBytes.ping;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tickwire.Applicant;
import dev.tickwire.Identity;
import dev.tickwire.Refusal;
import dev.tickwire.server.SpecBytes.Hello;
import java.io.IOException;
import java.time.Duration;
import java.util.Base64;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@Tag("sockets")
class AdmissionTest extends ServerFixture {
    private record Case(Applicant applicant, CompletableFuture<Identity> decision) {}

    private final BlockingQueue<Case> cases = new LinkedBlockingQueue<>();

    private void startWithASlowAdmission(Server.Builder builder) {
        start(
                lobby().admission(applicant -> {
                    Case pending = new Case(applicant, new CompletableFuture<>());
                    cases.add(pending);
                    return pending.decision();
                }),
                builder);
    }

    private Case nextCase() throws InterruptedException {
        return cases.poll(PATIENCE_S, TimeUnit.SECONDS);
    }

    private static String auth(byte[] token) {
        return "auth." + Base64.getUrlEncoder().withoutPadding().encodeToString(token);
    }

    private RawClient applyPacked(String name) throws IOException {
        return raw().upgrade("/lobby").send(RawClient.binary(hello(name)));
    }

    private CatalogVisitor apply(String name, Via via) throws IOException {
        return open(via).send(new Hello(name).bytes());
    }

    /** Returns once the server has read all that the client has sent. */
    private static void roundTrip(RawClient client) throws IOException {
        client.send(RawClient.frame(RawClient.FINAL | RawClient.PING, new byte[0]))
                .next(RawClient.PONG);
    }

    @Test
    void aPackedClientsTokenIsSeenButNotEchoedAndItsCommandsWait() throws Exception {
        startWithASlowAdmission(Server.builder());
        String token = "clé?>~" + "x".repeat(4089);
        RawClient ada = raw().send(RawClient.upgradeRequest(
                "/lobby", "Sec-WebSocket-Protocol: " + auth(token.getBytes(UTF_8)) + ", tickwire"));
        assertThat(ada.head())
                .containsIgnoringCase("sec-websocket-protocol: tickwire\r\n")
                .doesNotContain("auth");
        roundTrip(ada.send(RawClient.binary(hello("Ada")), RawClient.binary(add(2)), RawClient.binary(add(3))));

        Case pending = nextCase();
        assertThat(pending.applicant().token()).isEqualTo(token);
        assertThat(pending.applicant().fields(Lobby.Join.class).name()).isEqualTo("Ada");
        assertThat(get("/lobby/instances").body()).isEqualTo("[]");
        pending.decision().complete(Identity.of("ada"));
        messages.readWelcome(ada.next(RawClient.BINARY));
        ada.send(RawClient.closeFrame(1000));
        assertThat(nextLog()).isEqualTo("Ada LEFT with 5");
    }

    @Test
    void itSeesTheHeadersAndTheAddress() throws Exception {
        startWithASlowAdmission(Server.builder());
        raw().upgrade("/lobby", "Cookie: id=7", "X-Hop: a", "x-hop: b").send(RawClient.binary(hello("Ada")));
        Applicant byWebSocket = nextCase().applicant();
        apply("Bob", Via.TCP);
        Applicant byTcp = nextCase().applicant();

        assertThat(byWebSocket.header("cookie")).contains("id=7");
        assertThat(byWebSocket.header("X-HOP")).contains("a, b");
        assertThat(byWebSocket.header("Origin")).isEmpty();
        assertThat(byTcp.header("Host")).isEmpty();
        assertThat(List.of(byWebSocket, byTcp))
                .map(each -> each.address().getHostAddress())
                .containsOnly("127.0.0.1");
    }

    @Test
    void aTokenThatCannotBeReadIs4003AndIsNotQuoted() throws Exception {
        startWithASlowAdmission(Server.builder());
        for (String offer : List.of("auth.se+cret", auth(hex("ff")), auth(new byte[4097]), "auth.YQ, auth.Yg")) {
            Closing closing = raw().upgrade("/lobby", "Sec-WebSocket-Protocol: tickwire, " + offer)
                    .closing();
            closing.is(4003, "base64url");
            assertThat(closing.reason()).doesNotContain(offer.substring(5));
        }
    }

    @ParameterizedTest
    @EnumSource(Via.class)
    void aCatalogClientsMessagesWaitForTheDecision(Via via) throws Exception {
        startWithASlowAdmission(Server.builder());
        Hello hello = new Hello("Ada");
        hello.token = "clé";
        hello.caps = 2;
        CatalogVisitor ada = open(via).send(hello.bytes(), ping(1, 0), commands(SpecBytes.add(1, 5)), ping(2, 0));

        Case pending = nextCase();
        assertThat(pending.applicant().token()).isEqualTo("clé");
        assertThat(pending.applicant().asksForDebug()).isTrue();
        pending.decision().complete(Identity.of("ada"));
        ada.expect(WELCOME);
        assertThat(ada.await(PONG).getInt()).isEqualTo(2);
        assertThat(ada.until(() -> ada.mirror.self() != null).untilConsumed(1).mine("total"))
                .isEqualTo(5L);
    }

    @ParameterizedTest
    @EnumSource(Via.class)
    void aRefusalOrAFailureGivesItsCode(Via via) throws Exception {
        startWithASlowAdmission(Server.builder());
        assertCodes(via, new Refusal("not today"), 4003, 4100, "not today");
        assertCodes(via, new Refusal(4555, "banned"), 4555, 4555, "banned");
        assertCodes(via, new IllegalStateException("the database is down"), 1011, 1011, "log has the cause");
        assertThat(log).isEmpty();
    }

    private void assertCodes(Via via, Exception failure, int packedCode, int catalogCode, String reason)
            throws Exception {
        RawClient packed = applyPacked("Eve");
        CatalogVisitor visitor = apply("Eve", via);
        nextCase().decision().completeExceptionally(failure);
        nextCase().decision().completeExceptionally(failure);
        packed.closing().is(packedCode, reason);
        visitor.turnedAway().is(catalogCode, reason);
    }

    @Test
    void anAdmissionThatThrowsIs1011() throws Exception {
        start(lobby().admission(applicant -> {
            throw new IllegalStateException("a bug");
        }));
        applyPacked("Eve").closing().is(1011, "admission failed");
        apply("Eve", Via.TCP).turnedAway().is(1011, "admission failed");
    }

    @Test
    void aDecisionThatIsTooLateIs1013AndSeatsNobody() throws Exception {
        startWithASlowAdmission(Server.builder().helloDeadline(Duration.ofSeconds(2)));
        RawClient packed = applyPacked("Eve");
        for (CatalogVisitor each : List.of(apply("Eve", Via.WEBSOCKET), apply("Eve", Via.TCP))) {
            each.send(ping(0, 0)).turnedAway().is(1013, "admission had not decided within 2000 ms");
        }
        packed.closing().is(1013, "admission had not decided");
        assertAdmittingSeatsNone(3);
    }

    @ParameterizedTest
    @EnumSource(Via.class)
    void aClientThatLeavesMeanwhileTakesNoSeat(Via via) throws Exception {
        startWithASlowAdmission(Server.builder());
        apply("Eve", via).send(bye(1000)).isClosedWithoutKick(1000);
        applyPacked("Eve").send(RawClient.closeFrame(1000)).closing().is(1000, "");
        RawClient vanishing = apply("Eve", via).raw;
        vanishing.socket.shutdownOutput();
        assertThat(vanishing.rest()).isEmpty();
        assertAdmittingSeatsNone(3);
    }

    @ParameterizedTest
    @EnumSource(Via.class)
    void onlySoMuchMayWait(Via via) throws Exception {
        startWithASlowAdmission(Server.builder());
        byte[][] many = Collections.nCopies(256, RawClient.binary(add(1))).toArray(byte[][]::new);
        applyPacked("Eve").send(many).closing().is(1008, "wait for the welcome");
        byte[][] large = Collections.nCopies(17, new byte[1024]).toArray(byte[][]::new);
        apply("Eve", via).send(large).turnedAway().is(1008, "wait for the welcome");
        assertAdmittingSeatsNone(2);
    }

    private void assertAdmittingSeatsNone(int gone) throws Exception {
        for (int i = 0; i < gone; i++) nextCase().decision().complete(Identity.anonymous());
        CatalogVisitor bob = apply("Bob", Via.TCP);
        nextCase().decision().complete(Identity.anonymous());
        bob.seated().send(commands(SpecBytes.add(1, 1))).untilConsumed(1);
        assertThat(get("/lobby/instances").body()).contains("\"players\":1,");
        assertThat(log).isEmpty();
    }
}
