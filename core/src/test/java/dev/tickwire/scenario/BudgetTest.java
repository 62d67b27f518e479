package dev.tickwire.scenario;

import static dev.tickwire.Sync.Audience.TRUSTED;
import static dev.tickwire.Sync.Role.X;
import static dev.tickwire.Sync.Role.Y;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tickwire.Arrival;
import dev.tickwire.Entity;
import dev.tickwire.Game;
import dev.tickwire.Instance;
import dev.tickwire.MaxSize;
import dev.tickwire.Player;
import dev.tickwire.Range;
import dev.tickwire.Sync;
import dev.tickwire.internal.wire.SchemaWriter;
import dev.tickwire.internal.wire.packed.Revision;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class BudgetTest {
    private static final int SECOND = 20;

    record Join(@MaxSize(bytes = 16) String name) {}

    record Honk(@MaxSize(bytes = 500) String text) {}

    static final class Driver extends Player {
        @Sync(as = X) @Range(min = 0, max = 2000) int x;
        @Sync(as = Y) @Range(min = 0, max = 2000) int y;
        @Sync int laps;
        @Sync @MaxSize(bytes = 500) String radio = "";
    }

    static final class Car extends Entity {
        @Sync(as = X) @Range(min = 0, max = 2000) int x;
        @Sync(as = Y) @Range(min = 0, max = 2000) int y;
        @Sync int tag;
        @Sync int age;
        @Sync int noise;
        @Sync Car towed;
        @Sync(to = TRUSTED) int plan = 7;

        double weight = 1;
        double length;
        boolean isAlly;

        @Override
        protected double extent() {
            return length;
        }

        @Override
        protected double importance(Player viewer) {
            return weight;
        }

        @Override
        protected boolean trusts(Player viewer) {
            return isAlly;
        }
    }

    static final class Track extends Instance<Join, Driver> {
        private final SplittableRandom dice = new SplittableRandom(3);
        boolean isRacing = true;

        @Override
        protected Driver onJoin(Arrival<Join> arrival) {
            return new Driver();
        }

        @Override
        protected void onTick(double dt) {
            if (!isRacing) return;
            for (Driver driver : players()) driver.laps = (int) tick();
            for (Car car : world().all(Car.class)) {
                car.age = (int) tick();
                car.noise = dice.nextInt();
            }
        }
    }

    private Rig<Track> rig;
    private Guest packed;
    private CatalogGuest catalog;
    private final List<Car> cars = new ArrayList<>();

    @ParameterizedTest
    @EnumSource
    void eachBandIsUpdatedAtItsOwnRate(Eye.Wire wire) {
        start(wire, game -> game.band(600, 4).band(300, 10));
        for (int x : new int[] {0, 300, 301, 600, 601, 2000}) park(x);
        rig.step();

        assertThat(countUpdates(5 * SECOND)).containsExactly(100, 100, 50, 50, 20, 20);
    }

    @ParameterizedTest
    @EnumSource
    void aLargeObjectIsInTheBandOfItsEdge(Eye.Wire wire) {
        start(wire, game -> game.band(300, 4));
        for (int length : new int[] {1699, 1700, 5000}) park(2000).length = length;
        rig.step();

        assertThat(countUpdates(5 * SECOND)).containsExactly(20, 100, 100);
    }

    @ParameterizedTest
    @EnumSource
    void aFarObjectThatWasAtRestIsUpdatedAtOnceAndItsLastChangeComes(Eye.Wire wire) {
        start(wire, game -> game.band(100, 2));
        rig.game.isRacing = false;
        Car far = park(900);
        rig.step(SECOND);

        far.age = 1;
        rig.step();
        far.age = 2;
        rig.step(9);
        assertThat(seen("age")).containsExactly(1);
        rig.step();
        assertThat(seen("age")).containsExactly(2);
    }

    @ParameterizedTest
    @EnumSource
    void aCapIsKeptAndUsedAndTheNearAndImportantGoFirstAndNoneStarves(Eye.Wire wire) {
        start(wire, game -> game.maxBytesPerSecond(6000));
        for (int i = 0; i < 200; i++) park(10 * i);
        cars.get(198).weight = 10;
        cars.get(197).weight = 0;
        rig.step(10 * SECOND);
        updates().clear();

        int[] counts = countUpdates(120 * SECOND);

        int[] sizes = updates().stream().mapToInt(update -> update.length).toArray();
        assertThat(IntStream.of(sizes).sum()).isBetween(5700 * 120, 6010 * 120);
        for (int from = 0; from + SECOND <= sizes.length; from++) {
            assertThat(Arrays.stream(sizes, from, from + SECOND).sum()).isLessThan(6600);
        }
        assertThat(counts[0]).isGreaterThan(4 * counts[199]);
        assertThat(counts[198]).isGreaterThan(5 * counts[199]);
        assertThat(counts[197]).isPositive();
        assertThat(counts[199]).isGreaterThan(100);

        rig.game.isRacing = false;
        rig.step(SECOND);
        assertThat(seen("noise")).isEqualTo(cars.stream().map(car -> car.noise).toList());
    }

    @ParameterizedTest
    @EnumSource
    void aCapThatIsNotReachedHoldsNothingBack(Eye.Wire wire) {
        start(wire, game -> game.maxBytesPerSecond(6000));
        for (int i = 0; i < 10; i++) park(200 * i);
        rig.step();

        assertThat(countUpdates(SECOND)).containsOnly(SECOND);
    }

    @ParameterizedTest
    @EnumSource
    void aFarObjectAppearsThoughNearOnesKeepSpawningPastTheCap(Eye.Wire wire) {
        start(wire, game -> game.maxBytesPerSecond(500));
        park(2000);
        for (int tick = 0; tick < SECOND; tick++) {
            for (int i = 0; i < 20; i++) park(i);
            rig.step();
        }

        assertThat(seen("tag")).contains(0).hasSizeLessThan(40);
    }

    @ParameterizedTest
    @EnumSource
    void eventsAndTheOwnPlayerAreNeverHeldBackAndAFloodOfThemStarvesNothing(Eye.Wire wire) {
        start(wire, game -> game.maxBytesPerSecond(2000));
        for (int i = 0; i < 5; i++) park(100 * i);
        for (int tick = 0; tick < 10 * SECOND; tick++) {
            rig.game.events().toAll(new Honk("x".repeat(300)));
            rig.step();
            Map<String, Object> me = packed != null ? packed.me() : catalog.me().values();
            assertThat(((Number) me.get("laps")).longValue()).isEqualTo(rig.game.tick());
        }

        assertThat(packed != null ? packed.heard("Honk") : catalog.heard("Honk"))
                .hasSize(10 * SECOND);
        assertThat(seen("age")).hasSize(5).allMatch(age -> age > rig.game.tick() - 2 * SECOND);
    }

    @ParameterizedTest
    @EnumSource
    void anOwnPlayerThatFillsTheCapLeavesAQuarterOfItForTheRest(Eye.Wire wire) {
        start(wire, game -> game.maxBytesPerSecond(4000));
        for (int i = 0; i < 30; i++) park(10 * i);
        Driver ada = rig.game.players().iterator().next();
        rig.game
                .timers()
                .every(
                        Duration.ofMillis(50),
                        () -> ada.radio = Long.toString(rig.game.tick() % 10).repeat(400));
        rig.step(5 * SECOND);

        // A car's change takes under 25 bytes on every wire.
        assertThat(IntStream.of(countUpdates(10 * SECOND)).sum()).isGreaterThan(10 * 1000 / 25);
    }

    @ParameterizedTest
    @EnumSource
    void aChangeOfTrustOrOfAReferenceIsNeverHeldBack(Eye.Wire wire) {
        start(wire, game -> game.band(100, 1));
        Car far = park(900);
        far.towed = rig.game.spawn(new Car());
        far.towed.tag = 1;
        far.isAlly = true;
        rig.step(2);

        far.isAlly = false;
        rig.step();
        assertThat(seen("plan")).containsOnly(0);
        rig.game.destroy(far.towed);
        rig.step();
        assertThat(seen("towed")).containsExactly(0);
    }

    @ParameterizedTest
    @EnumSource
    void anInstancesLastUpdateHoldsNothingBack(Eye.Wire wire) {
        start(wire, game -> game.band(100, 1).maxBytesPerSecond(100));
        for (int i = 0; i < 30; i++) park(900);
        rig.step(2);

        rig.engine.end("over", null);
        rig.step();

        assertThat(seen("age")).hasSize(30).containsOnly((int) rig.game.tick());
    }

    @Test
    void theSchemaTellsPagesHowLongAChangeMayWait() {
        start(Eye.Wire.PACKED, game -> game.tickRate(60).band(100, 10).band(200, 6));
        assertThat(SchemaWriter.toJson(rig.model.schema())).containsPattern("\"holdTicks\" ?: ?12");
        assertThat(SchemaWriter.toJson(Rig.yard().model.schema())).doesNotContain("holdTicks");
    }

    @Test
    void badBudgetsAreListedWithTheirFixes() {
        assertThatThrownBy(() -> Rig.yard(game -> game.maxBytesPerSecond(0)
                        .band(Double.NaN, 5)
                        .band(10, 0)
                        .band(10, 21)))
                .hasMessageContainingAll(
                        "maxBytesPerSecond is 0", "distance is NaN", "sendRate is 0", "sendRate is 21", "Give 1 to 20");
    }

    private void start(Eye.Wire wire, UnaryOperator<Game.Builder<?>> budget) {
        rig = new Rig<>(
                Track.class,
                new Track(),
                game -> budget.apply(game.entities(Car.class).events(Honk.class)));
        rig.revision = wire == Eye.Wire.PACKED_1 ? Revision.ONE : Revision.TWO;
        if (wire == Eye.Wire.CATALOG) catalog = rig.joinByCatalog("Ada");
        else packed = rig.join("Ada");
    }

    private Car park(int x) {
        Car car = new Car();
        car.x = x;
        car.tag = cars.size();
        cars.add(car);
        return rig.game.spawn(car);
    }

    /** Counts, by tag, the updates in which each car is brought up to date. */
    private int[] countUpdates(int ticks) {
        int[] counts = new int[cars.size()];
        for (int tick = 0; tick < ticks; tick++) {
            rig.step();
            List<Integer> ages = seen("age");
            for (int tag = 0; tag < counts.length; tag++) counts[tag] += ages.get(tag) == rig.game.tick() ? 1 : 0;
        }
        return counts;
    }

    /** Returns a field of each car that the viewer holds, by tag. */
    private List<Integer> seen(String field) {
        Stream<Map<String, Object>> held = packed != null
                ? packed.all("Car").stream()
                : catalog.all("Car").stream().map(car -> car.values());
        return held.sorted(Comparator.comparingInt(car -> ((Number) car.get("tag")).intValue()))
                .map(car -> ((Number) car.get(field)).intValue())
                .toList();
    }

    private List<byte[]> updates() {
        return packed != null ? packed.updates : catalog.updates;
    }
}
