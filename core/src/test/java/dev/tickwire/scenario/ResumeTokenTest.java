package dev.tickwire.scenario;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tickwire.internal.engine.Parting;
import dev.tickwire.internal.wire.catalog.CatalogMirror;
import dev.tickwire.internal.wire.catalog.Tick;
import org.junit.jupiter.api.Test;

/** Seats that outlast their connections, by the catalog wire's tokens. */
class ResumeTokenTest {
    private static final byte[] NONE = new byte[16];
    private static final byte[] MADE_UP = "0123456789abcdef".getBytes(UTF_8);

    private final Rig<Yard> rig = Rig.yard();

    private CatalogGuest resume(CatalogGuest welcomed) {
        return rig.enterByCatalog(welcomed.welcome.resumeToken(), false);
    }

    @Test
    void aResumeGetsAFreshTokenAndAResetWithTheLastSeq() {
        CatalogGuest first = rig.enterByCatalog(NONE, false);
        first.seq = 65_534;
        for (int i = 0; i < 5; i++) first.command("count");
        first.connection.end(Parting.LINK_LOST);

        CatalogGuest second = resume(first);
        assertThat(first.catalog.limits().resumeGraceMs()).isEqualTo(30_000);
        assertThat(second.welcome.resumeToken())
                .isNotEqualTo(first.welcome.resumeToken())
                .isNotEqualTo(NONE);
        assertThat(second.frames.get(0).has(Tick.RESET)).isTrue();
        assertThat(second.mirror().self().lastSeq()).isEqualTo(3);

        second.seq = 3;
        second.command("count");
        rig.step();
        assertThat(second.mirror().self().lastSeq()).isEqualTo(4);
        assertThat(rig.game.score).isEqualTo(6);
    }

    @Test
    void aTokenIsGoodUntilItsSuccessorIsSeenToHaveArrived() {
        CatalogGuest first = rig.enterByCatalog(NONE, false);
        CatalogGuest unheard = resume(first);
        assertThat(first.closeCode).isEqualTo(4902);

        CatalogGuest third = resume(first);
        assertThat(unheard.closeCode)
                .as("a code after which it would come back")
                .isEqualTo(4001);
        third.connection.applied(0);
        assertThat(resume(first).closeCode).isEqualTo(4902);
        assertThat(resume(unheard).closeCode).isEqualTo(4902);
        assertThat(third.closeCode).isZero();
    }

    @Test
    void aClientOustedByItsOwnStrayAttemptGetsBackIn() {
        CatalogGuest first = rig.enterByCatalog(NONE, false);
        CatalogGuest live = resume(first);
        resume(first);
        live.connection.applied(0);
        assertThat(resume(live).me().values()).containsEntry("name", "Cat");
    }

    @Test
    void aJoinWhoseWelcomeWasLostTakesTheSameSeatAgain() {
        rig.enterByCatalog(MADE_UP, true);
        assertThat(rig.enterByCatalog(MADE_UP, true).all("player")).hasSize(1);
        assertThat(rig.engine.occupancy().count().players()).isEqualTo(1);
    }

    @Test
    void anUnknownOrExpiredTokenGetsNoSeat() {
        rig.join("Bob");
        assertThat(rig.enterByCatalog(MADE_UP, false).closeCode).isEqualTo(4903);
        CatalogGuest first = rig.enterByCatalog(NONE, false);
        first.connection.end(Parting.LINK_LOST);
        rig.step(30 * 20 + 1);
        assertThat(resume(first).closeCode).isEqualTo(4903);
        assertThat(rig.engine.occupancy().count().players()).isEqualTo(1);
        assertThat(rig.book.size()).isZero();
    }

    @Test
    void aTickFromBeforeTheDropIsNotTakenForLag() {
        Rig<Yard> slow = Rig.yard(builder -> builder.sendRate(5));
        CatalogGuest first = slow.enterByCatalog(NONE, false);
        slow.step(99);
        CatalogGuest second = slow.enterByCatalog(first.welcome.resumeToken(), false);
        second.connection.applied(4);
        slow.step(20);
        assertThat(second.frames).hasSizeGreaterThan(1);
    }

    @Test
    void endlessResumesAreRememberedWithinBounds() {
        CatalogGuest first = rig.enterByCatalog(NONE, false);
        for (int i = 0; i < 100; i++) {
            assertThat(resume(first).closeCode).isZero();
            rig.step(10);
        }
        assertThat(rig.book.size()).isEqualTo(16);
    }

    @Test
    void aNetIdMeansTheSameAfterADropOfTheOnlyCatalogClient() {
        CatalogGuest first = rig.enterByCatalog(NONE, false);
        Yard.Ball gone = rig.game.spawn(new Yard.Ball(1, 0));
        rig.game.spawn(new Yard.Ball(2, 0));
        rig.step();
        long keptNetId = first.all("Ball").get(1).netId();
        long goneNetId = first.all("Ball").get(0).netId();
        first.connection.end(Parting.LINK_LOST);
        rig.game.destroy(gone);
        rig.step(25 * 20);
        rig.game.spawn(new Yard.Ball(3, 0));

        assertThat(resume(first).all("Ball"))
                .extracting(CatalogMirror.Held::netId)
                .contains(keptNetId)
                .doesNotContain(goneNetId);
    }
}
