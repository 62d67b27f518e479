package dev.tickwire.scenario;

import static dev.tickwire.Sync.Role.ANGLE;
import static dev.tickwire.Sync.Role.X;
import static dev.tickwire.Sync.Role.Y;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tickwire.Arrival;
import dev.tickwire.Entity;
import dev.tickwire.Instance;
import dev.tickwire.MaxSize;
import dev.tickwire.Player;
import dev.tickwire.Range;
import dev.tickwire.Sync;
import dev.tickwire.internal.wire.packed.Revision;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What revision 2 costs where prediction can't help, and what its edits cost. */
class BytesTest {
    private static final int SENDS = 100;

    record Join(@MaxSize(bytes = 16) String name) {}

    record Point(
            @Range(min = 0, max = 3600, decimals = 1) double x,
            @Range(min = 0, max = 2400, decimals = 1) double y) {}

    static final class Snake extends Player {}

    static final class Body extends Entity {
        @Sync @MaxSize(items = 300) final List<Point> points = new ArrayList<>();
        @Sync @MaxSize(items = 500, bytes = 8) final Map<String, Integer> scores = new HashMap<>();
    }

    static final class Drone extends Entity {
        @Sync(as = X) @Range(min = 0, max = 3600, decimals = 1) double x;
        @Sync(as = Y) @Range(min = 0, max = 2400, decimals = 1) double y;
        @Sync(as = ANGLE) @Range(min = 0, max = 6.2832, decimals = 3) double angle;
        @Sync @Range(min = 0, max = 100) int hp;
    }

    static final class Lamp extends Entity {
        @Sync boolean lit;
    }

    static final class Meter extends Entity {
        @Sync int reading;
        @Sync float level;
        @Sync Point needle;
    }

    static final class Pit extends Instance<Join, Snake> {
        @Override
        protected Snake onJoin(Arrival<Join> arrival) {
            return new Snake();
        }
    }

    private final Rig<Pit> rig =
            new Rig<>(Pit.class, new Pit(), game -> game.entities(Body.class, Drone.class, Lamp.class, Meter.class));
    private final SplittableRandom random = new SplittableRandom(6);
    private final Guest two = rig.join("Ada");
    private final Guest one = joinOnRevision1();

    @ParameterizedTest
    @CsvSource({"1, 1", "6, 1", "100, 1", "100, 3", "2000, 200", "10000, 1000"})
    void valuesThatChangeAtRandomCostAtMostATenthMoreThanOnRevision1(int count, int odds) {
        List<Drone> drones = spawn(count, Drone::new);
        assertAtMostATenthMore(drones, odds, drone -> {
            drone.x = random.nextDouble(3600);
            drone.y = random.nextDouble(2400);
            drone.angle = random.nextDouble(6.28);
            drone.hp = random.nextInt(101);
        });
        drones.forEach(rig.game::destroy);

        List<Lamp> lamps = spawn(count, Lamp::new);
        assertAtMostATenthMore(lamps, odds, lamp -> lamp.lit = random.nextBoolean());
        lamps.forEach(rig.game::destroy);

        assertAtMostATenthMore(spawn(count, Meter::new), odds, meter -> {
            meter.reading = random.nextInt();
            meter.level = (float) random.nextGaussian();
            meter.needle = point();
        });
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 5000, 9999})
    void oneObjectThatMovesAmongTenThousandCostsFiveBytes(int index) {
        Drone mover = spawn(10_000, Drone::new).get(index);

        double[] bytes = meanBytes(() -> {
            mover.x += 6.13;
            mover.y += 2.71;
        });

        assertThat(bytes[1]).isLessThan(5.1).isLessThan(bytes[0] / 2);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aLongListThatGainsAHeadAndLosesATailCostsAtMostSixteenBytes(boolean isHeadFirst) {
        Body body = rig.game.spawn(new Body());
        for (int i = 0; i < 300; i++) body.points.add(point());
        rig.step();

        for (int send = 0; send < SENDS; send++) {
            body.points.remove(isHeadFirst ? 299 : 0);
            body.points.add(isHeadFirst ? 0 : 299, point());
            rig.step();
            assertThat(two.lastUpdate().length).isLessThanOrEqualTo(16);
        }
        assertThat(two.all("Body")).isEqualTo(one.all("Body"));
    }

    @Test
    void aLargeMapCostsWhatChangesInIt() {
        Body body = rig.game.spawn(new Body());
        for (int i = 0; i < 400; i++) body.scores.put("k" + i, i);
        rig.step();

        body.scores.remove("k17");
        body.scores.put("k200", -1);
        body.scores.put("k350x", 1);
        rig.step();

        assertThat(two.all("Body")).isEqualTo(one.all("Body"));
        assertThat(two.lastUpdate().length).isLessThan(36);
    }

    private <T> void assertAtMostATenthMore(List<T> objects, int odds, Consumer<T> change) {
        double[] bytes = meanBytes(() ->
                objects.stream().filter(object -> random.nextInt(odds) == 0).forEach(change));
        assertThat(bytes[1]).isPositive().isLessThanOrEqualTo(1.1 * bytes[0]);
    }

    /** Returns revision 1's and then revision 2's. */
    private double[] meanBytes(Runnable change) {
        one.updates.clear();
        two.updates.clear();
        for (int send = 0; send < SENDS; send++) {
            change.run();
            rig.step();
        }
        for (String type : List.of("Drone", "Lamp", "Meter"))
            assertThat(two.all(type)).isEqualTo(one.all(type));
        return Stream.of(one, two)
                .mapToDouble(guest ->
                        guest.updates.stream().mapToInt(update -> update.length).sum() / (double) SENDS)
                .toArray();
    }

    /** Waits until the viewers hold them all. */
    private <T extends Entity> List<T> spawn(int count, Supplier<T> make) {
        List<T> spawned =
                Stream.generate(() -> rig.game.spawn(make.get())).limit(count).toList();
        rig.step(5);
        return spawned;
    }

    private Point point() {
        return new Point(random.nextDouble(3600), random.nextDouble(2400));
    }

    private Guest joinOnRevision1() {
        rig.revision = Revision.ONE;
        return rig.join("Bob");
    }
}
