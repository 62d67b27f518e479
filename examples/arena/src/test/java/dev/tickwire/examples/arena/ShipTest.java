package dev.tickwire.examples.arena;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ShipTest {
    private static final Point START = new Point(1000, Space.MIDDLE.y());
    private static final Controls THRUST = new Controls(0, false, 0, true, false);

    private final Ship ship = new Ship(Pilot.human(0, "Ada"));
    private List<Rock> rocks = List.of();
    private long now;

    @BeforeEach
    void launchFacingRight() {
        ship.launch(START, now);
    }

    @Test
    void thrustMovesItTheWayItFacesAndDragStopsIt() {
        fly(60, THRUST);
        assertThat(ship.x).isGreaterThan(START.x() + 150);
        assertThat(ship.y).isEqualTo(START.y());

        fly(300, Controls.NONE);
        double stoppedAt = ship.x;
        fly(60, Controls.NONE);
        assertThat(ship.x).isCloseTo(stoppedAt, within(0.1));
    }

    @Test
    void aKeyTurnsItUntilItIsLetGo() {
        fly(20, turning(1));
        double turnedTo = ship.angle;
        assertThat(turnedTo).isGreaterThan(1);

        fly(20, Controls.NONE);
        assertThat(ship.angle).isEqualTo(turnedTo);
    }

    @Test
    void aStickTurnsItTheShortWayAndNoFasterThanAKey() {
        Ship byKey = new Ship(Pilot.human(1, "Bob"));
        byKey.launch(START, now);
        Flight.step(byKey, turning(-1), rocks);

        fly(1, aiming(1.5 * Math.PI));
        assertThat(ship.angle).isGreaterThan(6).isCloseTo(byKey.angle, within(1e-9));
        fly(60, aiming(1.5 * Math.PI));
        assertThat(ship.angle).isCloseTo(1.5 * Math.PI, within(1e-9));
    }

    @ParameterizedTest
    @ValueSource(doubles = {0, 0.8, 1.57, 3.14, -2.5, -1.57})
    void theWallsHoldAtFullBoost(double course) {
        for (int i = 0; i < 600; i++) {
            ship.boost();
            fly(1, aiming(course));
            assertThat(ship.x).isBetween(Ship.RADIUS - 0.01, Space.WIDTH - Ship.RADIUS + 0.01);
            assertThat(ship.y).isBetween(Ship.RADIUS - 0.01, Space.HEIGHT - Ship.RADIUS + 0.01);
        }
    }

    @Test
    void aRockCannotBeFlownThrough() {
        Rock rock = new Rock(START.moved(0, 300), new Random(1));
        rocks = List.of(rock);
        fly(300, THRUST);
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
        for (int step = 0; step < Ship.RELOAD_STEPS; step++) {
            assertThat(ship.shoot(now)).isEmpty();
            fly(1, Controls.NONE);
        }
        assertThat(ship.shoot(now)).hasSize(1);
    }

    @Test
    void spreadFiresThreeBulletsUntilItRunsOut() {
        ship.collect(Pickup.Kind.SPREAD, 0);
        assertThat(ship.shoot(0)).extracting(bullet -> bullet.vy).hasSize(3).doesNotHaveDuplicates();
        fly(Ship.RELOAD_STEPS, Controls.NONE);
        assertThat(ship.shoot(Ship.SPREAD_TICKS)).hasSize(1);
    }

    @Test
    void pickupsRestoreHealthAndFuel() {
        ship.hurt(60, Ship.SHIELD_TICKS);
        ship.boost();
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
        fly(60, THRUST);
        assertThat(ship.position()).isEqualTo(START);
        assertThat(ship.shoot(now)).isEmpty();
    }

    private static Controls turning(int turn) {
        return new Controls(turn, false, 0, false, false);
    }

    private static Controls aiming(double course) {
        return new Controls(0, true, course, true, false);
    }

    private void fly(int steps, Controls controls) {
        for (int i = 0; i < steps; i++, now++) Flight.step(ship, controls, rocks);
    }
}
