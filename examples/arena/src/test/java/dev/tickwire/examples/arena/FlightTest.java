package dev.tickwire.examples.arena;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.json.JsonMapper;

/** Flies the same random trips in Java and in the page's TypeScript. Where they differ, a player is jerked back. */
class FlightTest {
    private static final Path ROOT = Path.of(System.getProperty("tickwire.root"));
    private static final int TRIPS = 40;
    private static final int STEPS = 180;

    private final Random random = new Random(4);

    @TempDir
    Path folder;

    record Trip(State ship, Map<String, Integer> space, List<Circle> rocks, List<Controls> steps) {}

    record Circle(double x, double y, int radius) {}

    /** All that a step reads or writes. */
    record State(
            double x,
            double y,
            double angle,
            double vx,
            double vy,
            int health,
            boolean thrusting,
            boolean boosting,
            int boostSteps,
            int reloadSteps,
            int chargeSteps) {
        static State of(Ship ship) {
            return new State(
                    ship.x,
                    ship.y,
                    ship.angle,
                    ship.vx,
                    ship.vy,
                    ship.health,
                    ship.thrusting,
                    ship.boosting,
                    ship.boostSteps,
                    ship.reloadSteps,
                    ship.chargeSteps);
        }
    }

    @Test
    void thePageFliesAShipAsTheServerDoes() throws Exception {
        List<Trip> trips = new ArrayList<>();
        List<State> inJava = new ArrayList<>();
        int rockBounces = 0;
        for (int i = 0; i < TRIPS; i++) {
            Ship ship = shipNearCorner(i % 4);
            if (i == 0) ship.health = 0;
            Rock rock = new Rock(ship.position().moved(ship.angle, 150), random);
            List<Controls> steps = randomControls();
            Map<String, Integer> space = Map.of("width", Space.WIDTH, "height", Space.HEIGHT);
            trips.add(new Trip(State.of(ship), space, List.of(new Circle(rock.x, rock.y, rock.radius)), steps));
            for (Controls controls : steps) {
                Flight.step(ship, controls, List.of(rock));
                inJava.add(State.of(ship));
                if (rock.distanceTo(ship.position()) < Ship.RADIUS + 1e-6) rockBounces++;
            }
        }

        State[][] onThePage = flyInNode(trips);

        assertThat(rockBounces).isGreaterThan(TRIPS / 4);
        for (double wall : List.of(Ship.RADIUS, Space.WIDTH - Ship.RADIUS)) {
            assertThat(inJava).anyMatch(state -> Math.abs(state.x() - wall) < 1e-6);
        }
        for (double wall : List.of(Ship.RADIUS, Space.HEIGHT - Ship.RADIUS)) {
            assertThat(inJava).anyMatch(state -> Math.abs(state.y() - wall) < 1e-6);
        }
        for (int i = 0; i < inJava.size(); i++) {
            assertThat(gap(onThePage[i / STEPS][i % STEPS], inJava.get(i)))
                    .as(
                            "step %d of trip %d: %s in Java, but %s",
                            i % STEPS, i / STEPS, inJava.get(i), onThePage[i / STEPS][i % STEPS])
                    .isLessThan(1e-6);
        }
    }

    /** The languages' sines may differ in the last bit, so numbers are compared by how far apart they are. */
    private static double gap(State one, State other) throws ReflectiveOperationException {
        double gap = 0;
        for (var part : State.class.getRecordComponents()) {
            Object mine = part.getAccessor().invoke(one);
            Object theirs = part.getAccessor().invoke(other);
            if (mine instanceof Double number) gap += Math.abs(number - (Double) theirs);
            else if (!mine.equals(theirs)) gap++;
        }
        return gap;
    }

    private Ship shipNearCorner(int corner) {
        Ship ship = new Ship(Pilot.human(0, "Ada"));
        ship.launch(new Point(corner % 2 == 0 ? 150 : Space.WIDTH - 150, corner < 2 ? 150 : Space.HEIGHT - 150), 0);
        ship.angle = random.nextDouble(2 * Math.PI);
        if (random.nextBoolean()) ship.boost();
        ship.shoot(0);
        ship.discharge(0);
        return ship;
    }

    /** Each is held for a third of a second. */
    private List<Controls> randomControls() {
        return IntStream.range(0, STEPS / 20)
                .mapToObj(i -> new Controls(
                        random.nextInt(-1, 2),
                        random.nextInt(3) == 0,
                        random.nextDouble(-3.15, 3.15),
                        random.nextInt(5) > 0,
                        false))
                .flatMap(controls -> Collections.nCopies(20, controls).stream())
                .toList();
    }

    private State[][] flyInNode(List<Trip> trips) throws IOException, InterruptedException {
        Path script = folder.resolve("replay.cjs");
        Path given = folder.resolve("trips.json");
        Path flown = folder.resolve("flown.json");
        JsonMapper.shared().writeValue(given, trips);
        run(new ProcessBuilder(
                ROOT.resolve("node_modules/.bin/esbuild").toString(),
                ROOT.resolve("examples/arena/src/test/ts/replay.ts").toString(),
                "--bundle",
                "--platform=node",
                "--outfile=" + script));
        run(new ProcessBuilder("node", script.toString())
                .redirectInput(given.toFile())
                .redirectOutput(flown.toFile()));
        return JsonMapper.shared().readValue(flown, State[][].class);
    }

    private static void run(ProcessBuilder builder) throws IOException, InterruptedException {
        Process process = builder.start();
        String errors = new String(process.getErrorStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(errors).isZero();
    }
}
