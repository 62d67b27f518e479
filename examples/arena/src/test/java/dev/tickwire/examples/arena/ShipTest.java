package dev.tickwire.examples.arena;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Random;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ShipTest {
    private static final Point START = new Point(1000, Space.MIDDLE.y());

    private final Ship ship = new Ship(Pilot.human(0, "Ada"));
    private long now;

    @BeforeEach
    void launchFacingRight() {
        ship.launch(START, now);
    }

    @Test
    void thrustMovesItTheWayItFacesAndDragStopsIt() {
        ship.steer(0, true);
        fly(60);
        assertThat(ship.x).isGreaterThan(START.x() + 150);
        assertThat(ship.y).isEqualTo(START.y());

        ship.steer(0, false);
        fly(300);
        double stoppedAt = ship.x;
        fly(60);
        assertThat(ship.x).isCloseTo(stoppedAt, within(0.1));
    }

    @Test
    void aKeyTurnsItUntilItIsLetGo() {
        ship.steer(1, false);
        fly(20);
        double turnedTo = ship.angle;
        assertThat(turnedTo).isGreaterThan(1);

        ship.steer(0, false);
        fly(20);
        assertThat(ship.angle).isEqualTo(turnedTo);
    }

    @Test
    void aStickTurnsItTheShortWayAndNoFasterThanAKey() {
        Ship byKey = new Ship(Pilot.human(1, "Bob"));
        byKey.launch(START, now);
        byKey.steer(-1, false);
        byKey.fly(1.0 / Arena.TICK_RATE, now);

        ship.aim(1.5 * Math.PI, false);
        fly(1);
        assertThat(ship.angle).isNegative().isCloseTo(byKey.angle, within(1e-9));
        fly(60);
        assertThat(ship.angle).isCloseTo(-Math.PI / 2, within(1e-9));
    }

    @ParameterizedTest
    @ValueSource(doubles = {0, 0.8, 1.57, 3.14, -2.5, -1.57})
    void theWallsHoldAtFullBoost(double course) {
        ship.aim(course, true);
        for (int i = 0; i < 600; i++) {
            ship.boost(now);
            fly(1);
            assertThat(ship.x).isBetween(Ship.RADIUS - 0.01, Space.WIDTH - Ship.RADIUS + 0.01);
            assertThat(ship.y).isBetween(Ship.RADIUS - 0.01, Space.HEIGHT - Ship.RADIUS + 0.01);
        }
    }

    @Test
    void aRockCannotBeFlownThrough() {
        Rock rock = new Rock(START.moved(0, 300), new Random(1));
        ship.steer(0, true);
        for (int i = 0; i < 300; i++) {
            fly(1);
            ship.bounceOff(rock);
        }
        assertThat(ship.x).isCloseTo(rock.x - rock.radius - Ship.RADIUS, within(5.0));
    }

    @Test
    void theShieldLastsUntilItsTimeIsUp() {
        ship.hurt(20, Ship.SHIELD_TICKS - 1);
        assertThat(ship.health).isEqualTo(100);
        ship.hurt(20, Ship.SHIELD_TICKS);
        assertThat(ship.health).isEqualTo(80);
    }

    @Test
    void shootingDropsTheShield() {
        ship.shoot(1);
        ship.hurt(20, 1);
        assertThat(ship.health).isEqualTo(80);
    }

    @Test
    void theGunWaitsToReloadHoweverOftenItIsAsked() {
        assertThat(ship.shoot(0)).hasSize(1);
        for (int tick = 0; tick < Ship.RELOAD_TICKS; tick++)
            assertThat(ship.shoot(tick)).isEmpty();
        assertThat(ship.shoot(Ship.RELOAD_TICKS)).hasSize(1);
    }

    @Test
    void spreadFiresThreeBulletsUntilItRunsOut() {
        ship.collect(Pickup.Kind.SPREAD, 0);
        assertThat(ship.shoot(0)).extracting(bullet -> bullet.angle).hasSize(3).doesNotHaveDuplicates();
        assertThat(ship.shoot(Ship.SPREAD_TICKS)).hasSize(1);
    }

    @Test
    void pickupsRestoreHealthAndFuel() {
        ship.hurt(60, Ship.SHIELD_TICKS);
        ship.boost(now);
        ship.collect(Pickup.Kind.REPAIR, now);
        assertThat(ship.health).isEqualTo(100);
        assertThat(ship.fuel).isEqualTo(70);
        ship.collect(Pickup.Kind.FUEL, now);
        ship.refuel(1);
        assertThat(ship.fuel).isEqualTo(100);
    }

    @Test
    void aWreckNeitherFliesNorShoots() {
        ship.hurt(1000, Ship.SHIELD_TICKS);
        ship.steer(0, true);
        fly(60);
        assertThat(ship.position()).isEqualTo(START);
        assertThat(ship.shoot(now)).isEmpty();
    }

    private void fly(int ticks) {
        for (int i = 0; i < ticks; i++) ship.fly(1.0 / Arena.TICK_RATE, ++now);
    }
}
