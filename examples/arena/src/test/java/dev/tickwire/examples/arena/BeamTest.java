package dev.tickwire.examples.arena;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.tickwire.math.Vec3;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class BeamTest {
    private static final double LINE = Space.MIDDLE.y();

    /** She faces right, along the line. */
    private final Ship ada = shipAt(100, LINE);

    @Test
    void itStopsAtTheNearestShipAhead() {
        Ship near = shipAt(400, LINE);
        Beam beam = trace(List.of(), shipAt(50, LINE), shipAt(600, LINE), near, shipAt(200, LINE + Ship.RADIUS + 1));
        assertThat(beam).isEqualTo(new Beam(0, 300 - Ship.RADIUS, near));
    }

    @Test
    void itGoesByWhereAShipWasSeen() {
        Ship bob = shipAt(400, LINE + 200);
        assertThat(Beam.trace(ada, 0, List.of(), List.of(bob), ship -> new Vec3(400, LINE, 0))
                        .victim())
                .isSameAs(bob);
        assertThat(Beam.trace(ada, 0, List.of(), List.of(bob), ship -> null).victim())
                .isNull();
    }

    @Test
    void itFollowsTheAimOnlyALittleWayOffTheNose() {
        assertThat(aimedAt(2 * Math.PI - 0.05).angle()).isCloseTo(-0.05, within(1e-9));
        assertThat(aimedAt(2).angle()).isEqualTo(Beam.MAX_SKEW);
    }

    @Test
    void aRockIsCover() {
        Rock rock = new Rock(new Point(300, LINE), new Random(1));
        assertThat(trace(List.of(rock), shipAt(500, LINE))).isEqualTo(new Beam(0, 200 - rock.radius, null));
    }

    @Test
    void itPassesWrecksAndThoseWhoAreAwayAndEndsAtItsRange() {
        Ship wreck = shipAt(300, LINE);
        wreck.health = 0;
        Ship away = shipAt(400, LINE);
        away.away = true;
        assertThat(trace(List.of(), ada, wreck, away, shipAt(900, LINE))).isEqualTo(new Beam(0, Beam.RANGE, null));
    }

    private Beam aimedAt(double aim) {
        return Beam.trace(ada, aim, List.of(), List.of(), ship -> null);
    }

    private Beam trace(List<Rock> rocks, Ship... ships) {
        return Beam.trace(ada, 0, rocks, List.of(ships), ship -> new Vec3(ship.x, ship.y, 0));
    }

    private static Ship shipAt(double x, double y) {
        Ship ship = new Ship(Pilot.human(0, "Ada"));
        ship.launch(new Point(x, y), 0);
        return ship;
    }
}
