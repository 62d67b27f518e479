package dev.tickwire.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.tickwire.client.Closing;
import dev.tickwire.client.Outcome;
import dev.tickwire.client.Status;
import dev.tickwire.client.Wire;
import dev.tickwire.testkit.Hall.Guest;
import dev.tickwire.testkit.Hall.Join;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

@ParameterizedClass
@EnumSource(Wire.class)
class LinksTest {
    private final List<String> hooks = new ArrayList<>();
    private final TestServer server;
    private final TestClient ada;
    private final TestClient bob;

    LinksTest(Wire wire) {
        server = TestServer.builder(Hall.game(hooks::add).build()).wire(wire).start();
        ada = server.join(new Join("Ada"));
        bob = server.join(new Join("Bob"));
        hooks.clear();
    }

    @Test
    void aDroppedClientStaysAwayUntilItIsResumedAndIsThenBackAtOnce() {
        ada.drop();
        int messages = ada.received().size();
        server.advance(Duration.ofMillis(29_800));
        assertThat(ada.status()).isEqualTo(Status.RECONNECTING);
        assertThat(ada.received()).hasSize(messages);
        assertThat(hooks).containsExactly("drop Ada");

        Duration before = server.elapsed();
        ada.resume();
        assertThat(server.elapsed().minus(before)).isLessThanOrEqualTo(Duration.ofMillis(50));
        assertThat(ada.status()).isEqualTo(Status.CONNECTED);
        assertThat(hooks).containsExactly("drop Ada", "resume Ada");
    }

    @Test
    void commandsFromBeforeAndDuringADropAreAppliedOnceAndAnswered() {
        List<CompletableFuture<Outcome>> outcomes = new ArrayList<>();
        for (int i = 0; i < 3; i++) outcomes.add(ada.startSending("roll"));
        ada.drop();
        outcomes.add(ada.startSending("roll"));
        assertThat(outcomes).noneMatch(CompletableFuture::isDone);
        ada.resume();
        server.sync();

        assertThat(outcomes).extracting(each -> each.getNow(null).reason()).containsExactly("", "", "unlucky 3", "");
        assertThat(server.playerOf(ada, Guest.class).rolls).isEqualTo(4);
    }

    @Test
    void aReloadKeepsThePlayerAndItsNextCommandsAreAnsweredRightly() {
        Guest guest = server.playerOf(ada, Guest.class);
        List<String> reasons = new ArrayList<>();
        for (int page = 0; page < 3; page++) {
            reasons.add(ada.send("roll").reason());
            reasons.add(ada.send("roll").reason());
            ada.reload();
        }
        ada.drop();
        ada.resume();

        assertThat(reasons).containsExactly("", "", "unlucky 3", "", "", "unlucky 6");
        assertThat(ada.send("roll").ok()).isTrue();
        assertThat(server.playerOf(ada, Guest.class)).isSameAs(guest);
        assertThat(bob.viewOf(ada).getInt("rolled")).isEqualTo(guest.rolled);
        assertThat(hooks).filteredOn("resume Ada"::equals).hasSize(4);
    }

    @Test
    void aReloadAfterTheGraceOrALeaveJoinsAfresh() {
        ada.drop();
        server.advance(Duration.ofSeconds(31));
        ada.reload();
        ada.leave();
        assertThat(bob.sees(ada)).isFalse();
        ada.reload();

        assertThat(bob.sees(ada)).isTrue();
        assertThat(hooks).containsExactly("drop Ada", "leave Ada DROPPED", "join Ada", "leave Ada LEFT", "join Ada");
    }

    @Test
    void aClientThatIsDroppedAsItJoinsTakesOneSeat() {
        TestClient cy = server.client().startJoining(new Join("Cy"));
        cy.drop();
        assertThat(cy.status()).isEqualTo(Status.CONNECTING);
        cy.resume();

        assertThat(cy.me().getString("name")).isEqualTo("Cy");
        assertThat(hooks).containsExactly("join Cy", "drop Cy", "resume Cy");
    }

    @Test
    void aKickIsSeenWithItsCodeAndItsReasonCutAsASocketCutsIt() {
        server.instance(Hall.class).seats().kick(server.playerOf(ada, Guest.class), 4150, "x".repeat(200));
        server.sync();

        Closing closing = ada.closing().orElseThrow();
        assertThat(closing.code()).isEqualTo(4150);
        assertThat(closing.reason()).isEqualTo("x".repeat(123));
        assertThat(ada.send("roll").status()).isEqualTo(Outcome.Status.LOST);
        assertThat(bob.closing()).isEmpty();
    }

    @Test
    void anInstanceThatHasEndedCanStillBeInspected() {
        Hall hall = server.instance(Hall.class);
        Hall.Lamp lamp = hall.spawn(new Hall.Lamp());
        hall.end("closing time");
        server.tick();

        assertThat(ada.sees(lamp)).isTrue();
        assertThat(ada.closing().orElseThrow().reason()).isEqualTo("closing time");
        assertThat(server.instanceIds()).isEmpty();
        assertThat(server.instanceOf(ada, Hall.class)).isSameAs(hall);
    }

    @Test
    void whatCouldNeverFinishIsRefused() {
        assertThatIllegalStateException().isThrownBy(ada::resume).withMessageContaining("not dropped");
        ada.drop();
        assertThatIllegalStateException().isThrownBy(() -> ada.send("roll")).withMessageContaining("resume()");
    }
}
