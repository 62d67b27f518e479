package dev.tickwire.scenario;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tickwire.Command;
import dev.tickwire.Game;
import dev.tickwire.Past;
import dev.tickwire.math.Vec3;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** A ball's x is ten times the tick, and is sent on every third. */
class PastTest {
    private final Rig<Gallery> rig = Gallery.rig(builder -> builder.tickRate(60).sendRate(20));
    private final Gallery gallery = rig.game;
    private final Guest ada = rig.join("Ada");
    private final Yard.Ball ball = gallery.spawn(new Yard.Ball(0, 0));
    private Past seen;

    PastTest() {
        gallery.whenTicked = () -> ball.x = 10.0 * (double) gallery.tick();
        gallery.whenShot = past -> seen = past;
        rig.step(99);
    }

    /** The shot lands on the next tick. Ada's clock began on tick 1. */
    private void shootAt(double tick) {
        ada.command("shoot", Map.of("renderTick", (int) tick - 1, "renderPart", (int) (tick % 1 * 256)));
        rig.step();
    }

    @Test
    void itBlendsWhatWasSent() {
        shootAt(85.5);
        assertThat(seen.tick()).isEqualTo(85.5);
        assertThat(seen.positionOf(ball)).isEqualTo(new Vec3(855, 0, 0));
        assertThat(seen.near(Yard.Ball.class, 850, 0, 5)).containsExactly(ball);
        assertThat(seen.near(Yard.Ball.class, ball.x, 0, 100)).isEmpty();
    }

    @Test
    void aCatalogClientGivesTheInstancesTick() {
        CatalogGuest cat = rig.joinByCatalog("Cat");
        cat.command("shoot", Map.of("renderTick", 90L, "renderPart", 64L));
        rig.step();
        assertThat(seen.positionOf(ball).x()).isEqualTo(902.5);
    }

    @Test
    void aClientCanStretchTheWindowNeitherWay() {
        shootAt(-1e9);
        assertThat(seen.tick()).as("half a second before tick 101").isEqualTo(71);
        assertThat(seen.positionOf(ball).x()).isEqualTo(710);
        shootAt(1e9);
        assertThat(seen.tick()).as("the last send").isEqualTo(99);
    }

    @Test
    void aClientsTimeNeverRunsBackwards() {
        shootAt(95);
        shootAt(80);
        assertThat(seen.tick()).isEqualTo(95);
    }

    @Test
    void nothingIsBlendedAcrossATeleport() {
        gallery.world().teleport(ball);
        rig.step(5);
        shootAt(101.5);
        assertThat(seen.positionOf(ball).x()).isEqualTo(990);
        shootAt(102);
        assertThat(seen.positionOf(ball).x()).isEqualTo(1020);
    }

    @Test
    void whatCameSinceOrHasGoneIsNotThereThoughItHasAnOldSlot() {
        gallery.destroy(ball);
        Yard.Ball young = gallery.spawn(new Yard.Ball(900, 0));
        rig.step(3);
        shootAt(90);
        assertThat(seen.positionOf(ball)).isNull();
        assertThat(seen.positionOf(young)).isNull();
        assertThat(seen.near(Yard.Ball.class, 900, 0, 1000)).isEmpty();
    }

    @Test
    void oneThatIsKeptForLaterSaysSo() {
        shootAt(90);
        rig.step();
        assertThatThrownBy(() -> seen.positionOf(ball)).hasMessageContaining("only in the tick of its command");
    }

    @SuppressWarnings("unused") // Tickwire reads these, by reflection.
    static final class Muddle extends Yard {
        record Shot(int renderTick) {}

        @Command
        void shoot(Kid kid, Shot shot) {}

        @Command
        void early(Kid kid, Past seen, Walk walk) {}

        @Command(perTick = 5)
        void rush(Kid kid) {}

        @Command(perTick = 1, latest = true)
        void both(Kid kid) {}
    }

    @Test
    void faultsInCommandsAndWindowsAreNamed() {
        assertThatThrownBy(() -> Game.builder("muddle", Muddle.class, Muddle::new)
                        .entities(Yard.Ball.class)
                        .grace(Duration.ofSeconds(-1))
                        .maxRewind(Duration.ofSeconds(3))
                        .build())
                .hasMessageContainingAll(
                        "6 faults",
                        "Shot.renderTick has a name that Tickwire gives",
                        "Muddle.early is not shaped like a command",
                        "Muddle.rush has perTick = 5. Give 1 to 4",
                        "Muddle.both has perTick",
                        "grace is PT-1S",
                        "maxRewind is PT3S");
    }
}
