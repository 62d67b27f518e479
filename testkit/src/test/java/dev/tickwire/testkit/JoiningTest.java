package dev.tickwire.testkit;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.tickwire.Applicant;
import dev.tickwire.Disposal;
import dev.tickwire.Game;
import dev.tickwire.Identity;
import dev.tickwire.InstanceHandle;
import dev.tickwire.Refusal;
import dev.tickwire.Setup;
import dev.tickwire.client.JoinException;
import dev.tickwire.client.Status;
import dev.tickwire.client.Wire;
import dev.tickwire.testkit.Hall.Guest;
import dev.tickwire.testkit.Hall.Join;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

@ParameterizedClass
@EnumSource(Wire.class)
class JoiningTest {
    private static final Join ADA = new Join("Ada");
    private static final Join BOB = new Join("Bob");

    private final Wire wire;

    JoiningTest(Wire wire) {
        this.wire = wire;
    }

    @Test
    void admissionSeesTheHeadersTheAddressAndAFreshTokenOnEachAttempt() {
        List<Applicant> seen = new ArrayList<>();
        TestServer server = start(Hall.game().admission(applicant -> {
            seen.add(applicant);
            return completedFuture(Identity.of("ada"));
        }));
        TestClient ada = server.client()
                .token(() -> "token " + seen.size())
                .header("Cookie", "a=1")
                .header("cookie", "b=2")
                .address("2001:db8::7")
                .join(ADA);
        ada.drop();
        ada.resume();
        server.client().address("192.0.2.7").join(BOB);

        assertThat(seen).extracting(Applicant::token).containsExactly("token 0", "token 1", "");
        assertThat(seen.get(1).header("COOKIE")).hasValue("a=1, b=2");
        assertThat(seen.get(1).address().getHostAddress()).isEqualTo("2001:db8:0:0:0:0:0:7");
        assertThat(seen.get(2).address().getHostAddress()).isEqualTo("192.0.2.7");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> server.client().address("localhost"))
                .withMessageContaining("is no IP address");
    }

    @Test
    void aGivenIdentityStandsInForAdmission() {
        TestServer server = start(Hall.game().tieSeatsToIdentities().admission(applicant -> {
            throw new Refusal("nobody");
        }));
        TestClient phone = server.client().identity(Identity.of("ada")).join(ADA);
        assertThat(phone.send("cry").ok()).isFalse();

        TestClient desk =
                server.client().identity(Identity.of("ada").withRoles("crier")).join(ADA);

        assertThat(desk.send("cry").ok()).isTrue();
        assertThat(phone.status()).isEqualTo(Status.REPLACED);
        assertThat(server.playerOf(desk, Guest.class)).isSameAs(server.playerOf(phone, Guest.class));
    }

    @Test
    void aRefusedJoinHasItsCodeAndReason() {
        TestServer server = start(Hall.game().invites());

        assertRefused(() -> server.join(new Join("")), 4200, "give a name");
        assertRefused(() -> server.client().room("no such").join(ADA), 4900, "there is no such room");
        assertRefused(() -> server.client().room("<b>").join(ADA), 4900, "there is no such room");
        assertThat(server.instanceIds()).isEmpty();
    }

    @Test
    void slowAdmissionTakesTheGamesTimeAndHasADeadline() {
        TestServer server = start(Hall.game().seats(1));
        TestClient slow = server.client().admissionTakes(Duration.ofSeconds(3)).startJoining(ADA);
        TestClient quick = server.client().admissionTakes(Duration.ofSeconds(2)).join(BOB);
        assertThat(slow.status()).isEqualTo(Status.CONNECTING);
        server.advance(Duration.ofSeconds(1));

        assertThat(server.instanceIds()).containsExactly(quick.instanceId(), slow.instanceId());
        assertRefused(
                () -> server.client().admissionTakes(Duration.ofSeconds(5)).join(ADA), 1013, "the game's admission");
    }

    @Test
    void aTestCanSettleAnAdmissionItself() {
        CompletableFuture<Identity> decision = new CompletableFuture<>();
        TestServer server = start(Hall.game().admission(applicant -> decision));
        TestClient ada = server.client().startJoining(ADA);
        server.advance(Duration.ofSeconds(4));
        assertThat(server.instanceIds()).isEmpty();

        decision.completeExceptionally(new Refusal(4101, "banned"));
        server.tick();
        assertThat(ada.closing().orElseThrow().code()).isEqualTo(4101);
    }

    @Test
    void timeStandsStillForAnAdmissionOnAnotherThread() {
        TestServer server = start(Hall.game()
                .admission(applicant -> new CompletableFuture<Identity>()
                        .completeOnTimeout(Identity.of("ada"), 30, TimeUnit.MILLISECONDS)));

        TestClient ada = server.join(ADA);

        assertThat(server.playerOf(ada, Guest.class).identity.id()).hasValue("ada");
        assertThat(server.elapsed()).isEqualTo(Duration.ofMillis(50));
    }

    @Test
    void aHostWhoComesBackMakesNoSecondRoomAndASpectatorStaysOne() {
        TestServer server = start(Hall.game().invites().spectators(1));
        TestClient ada = server.client().createRoom().startJoining(ADA);
        ada.drop();
        ada.resume();
        ada.reload();
        assertThat(server.instanceIds()).containsExactly(ada.instanceId());

        TestClient bob = server.join(BOB);
        TestClient cy = server.client().instance(bob.instanceId()).spectate().join(new Join("Cy"));
        cy.reload();
        assertThat(cy.me().getString("name")).isEqualTo("Cy");
        assertThat(cy.latest().players()).containsExactly(cy.viewOf(bob));
        assertThat(bob.sees(cy)).isFalse();
    }

    @Test
    void theListingIsWhatAPageWouldFetch() {
        TestServer server = start(Hall.game().seats(2).spectators(3).poolBy(arrival -> "east"));
        TestClient ada = server.join(ADA);
        assertThat(server.listing().get(0).metadata(Hall.Sign.class)).isEmpty();
        Hall.Sign sign = new Hall.Sign("Ball", List.of(1, 2));
        server.instance(Hall.class).seats().setMetadata(sign);
        server.join(BOB);
        server.client().spectate().join(new Join("Cy"));

        assertThat(server.listing()).isEmpty();
        Listing hall = server.listingToSpectate().get(0);
        assertThat(hall.id()).isEqualTo(ada.instanceId());
        assertThat(List.of(hall.players(), hall.seats(), hall.spectators())).containsExactly(2, 2, 1);
        assertThat(hall.pool()).hasValue("east");
        assertThat(hall.metadata(Hall.Sign.class)).hasValue(sign);
    }

    @Test
    void aBackendCreatesARoomCallsIntoItAndLearnsOfItsEnd() {
        TestServer server = start(Hall.game());
        InstanceHandle den = server.create(Setup.room("The Den"));
        assertThatIllegalStateException()
                .isThrownBy(() -> server.create(Setup.room("the den")))
                .withMessageContaining("has a room named");
        server.client().room(" THE DEN ").join(ADA);

        CompletableFuture<Integer> players =
                den.call(Hall.class, hall -> hall.players().size());
        CompletableFuture<Disposal> ended = den.ended();
        den.end("enough");
        server.tick();

        assertThat(players).isCompletedWithValue(1);
        assertThat(ended.getNow(null).reason()).isEqualTo(Disposal.Reason.ENDED);
        assertThat(den.ended().getNow(null)).hasToString("ENDED: enough");
        assertThat(den.call(Hall.class, hall -> 1)).isCompletedExceptionally();
    }

    @Test
    void aDrainLetsPlayGoOnUntilItsDeadline() {
        List<String> hooks = new ArrayList<>();
        TestServer server = start(Hall.game(hooks::add));
        TestClient ada = server.join(ADA);

        server.drain(Duration.ofSeconds(10));
        assertRefused(() -> server.join(BOB), 1001, "the server is stopping");
        assertThat(ada.send("roll").ok()).isTrue();
        server.advance(Duration.ofSeconds(10));

        assertThat(hooks).endsWith("drain", "roll Ada", "leave Ada INSTANCE_ENDED", "dispose SHUTDOWN");
    }

    private TestServer start(Game.Builder<Join> game) {
        return TestServer.builder(game.build()).wire(wire).start();
    }

    private static void assertRefused(Runnable join, int code, String reason) {
        assertThatExceptionOfType(JoinException.class).isThrownBy(join::run).satisfies(refusal -> {
            assertThat(refusal.code()).isEqualTo(code);
            assertThat(refusal.reason()).startsWith(reason);
        });
    }
}
