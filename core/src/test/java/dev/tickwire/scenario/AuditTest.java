package dev.tickwire.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tickwire.Arrival;
import dev.tickwire.Entity;
import dev.tickwire.Game;
import dev.tickwire.Instance;
import dev.tickwire.MaxSize;
import dev.tickwire.Player;
import dev.tickwire.Range;
import dev.tickwire.Sync;
import dev.tickwire.View;
import dev.tickwire.internal.audit.Audit;
import dev.tickwire.internal.audit.RangeUse;
import dev.tickwire.internal.audit.RangeUse.Span;
import dev.tickwire.internal.audit.TypeAccount;
import dev.tickwire.internal.engine.Snapshot;
import dev.tickwire.internal.wire.packed.PackedMirror;
import dev.tickwire.internal.wire.packed.Revision;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What the dashboard is told of each field's bytes and range. */
class AuditTest {
    record Load(@Range(min = 0, max = 9) int weight) {}

    record Horn(@Range(min = 0, max = 255) int pitch) {}

    static final class Driver extends Player {}

    static final class Cart extends Entity {
        @Sync @Range(min = 0, max = 1023) int miles;
        @Sync(as = Sync.Role.ANGLE) @Range(min = 0, max = 6.2832, decimals = 3) double heading;
        @Sync @MaxSize(bytes = 4) String plate = "";
        @Sync @MaxSize(items = 2) List<Load> loads = List.of();
    }

    static final class Depot extends Instance<Zoo.Join, Driver> {
        @Override
        protected Driver onJoin(Arrival<Zoo.Join> arrival) {
            return new Driver();
        }
    }

    private final Rig<Depot> depot = new Rig<>(
            Depot.class, new Depot(), game -> game.entities(Cart.class).events(Horn.class));

    /** Asks, which takes a tick. The answer is from before that tick's send. */
    private static Audit.Report ask(Rig<?> rig, boolean restarts) {
        CompletableFuture<Audit.Report> report = rig.engine.inspect(inspector -> inspector.bandwidth(restarts));
        rig.step();
        return report.join();
    }

    /** Returns the list that a new viewer's updates are added to. */
    private static List<byte[]> join(Rig<?> rig, Eye.Wire wire) {
        if (wire == Eye.Wire.CATALOG) return rig.joinByCatalog("Ada").updates;
        rig.revision = wire == Eye.Wire.PACKED ? Revision.TWO : Revision.ONE;
        return rig.join("Ada").updates;
    }

    private static TypeAccount.FieldReport field(Audit.Report report, String type, String name) {
        return report.types().stream()
                .filter(each -> each.name().equals(type))
                .flatMap(each -> each.fields().stream())
                .filter(each -> each.name().equals(name))
                .findFirst()
                .orElseThrow();
    }

    private static long bytesOf(List<List<byte[]>> streams) {
        return streams.stream()
                .flatMap(List::stream)
                .mapToLong(update -> update.length)
                .sum();
    }

    /**
     * The bits are from the wires' descriptions. Revision 1 has a bit for each field, and the value that has changed. Revision 2 has
     * one for a step that is as foretold. On the catalog wire, each of these fields is a group of its own.
     */
    @ParameterizedTest
    @CsvSource({"PACKED_1, 11, 1", "PACKED, 1, 0", "CATALOG, 10, 0"})
    void aSteadyFieldCostsWhatItsWireSaysForEachViewer(Eye.Wire wire, int bitsOfMiles, int bitsOfHeading) {
        List<List<byte[]>> streams = List.of(join(depot, wire), join(depot, wire), join(depot, wire));
        Cart cart = depot.game.spawn(new Cart());
        depot.game.timers().every(Duration.ofMillis(50), () -> cart.miles += 3);
        depot.step(10);
        long bytesBefore = bytesOf(streams);

        ask(depot, true);
        depot.step(79);
        long sent = bytesOf(streams) - bytesBefore;
        Audit.Report report = ask(depot, false);

        assertThat(report.seconds()).isEqualTo(4);
        assertThat(report.bytes()).isEqualTo(sent);
        assertThat(field(report, "Cart", "miles").bytes()).isEqualTo(3 * 80 * bitsOfMiles / 8.0);
        assertThat(field(report, "Cart", "heading").bytes()).isEqualTo(3 * 80 * bitsOfHeading / 8.0);
        assertThat(field(report, "Cart", "miles").bits()).isEqualTo(10);
    }

    @ParameterizedTest
    @EnumSource
    void anEventAndALongTextAreChargedToTheirFields(Eye.Wire wire) {
        join(depot, wire);
        join(depot, wire);
        ask(depot, true);
        depot.game.events().toAll(new Horn(7));
        depot.game.spawn(new Cart()).plate = "ABCD";
        depot.step();
        Audit.Report report = ask(depot, false);

        assertThat(field(report, "Horn", "pitch").bytes()).isEqualTo(2);
        assertThat(field(report, "Cart", "plate").bytes())
                .as("its length and four letters, twice")
                .isEqualTo(2 * 5);
    }

    @ParameterizedTest
    @CsvSource({"PACKED_1, 0", "PACKED, 0", "CATALOG, 0", "PACKED_1, 1", "PACKED, 1", "CATALOG, 1"})
    void inARandomGameAllThatIsSentIsAccountedForAndWatchingChangesNoByte(Eye.Wire wire, int seed) {
        UnaryOperator<Game.Builder<?>> settings = game -> seed == 0 ? game.view(View.radius(350)) : game.band(100, 7);
        Rig<Zoo> watched = Zoo.rig(seed, settings);
        Rig<Zoo> unwatched = Zoo.rig(seed, settings);
        List<List<byte[]>> streams = List.of(join(watched, wire), join(watched, wire));
        List<List<byte[]>> usual = List.of(join(unwatched, wire), join(unwatched, wire));
        long bytesBefore = bytesOf(streams);

        for (int tick = 0; tick < 500; tick++) {
            ask(watched, false);
            look(watched, null, null);
        }
        unwatched.step(1000);
        for (int i = 0; i < 2; i++) assertThat(streams.get(i)).containsExactlyElementsOf(usual.get(i));
        long sent = bytesOf(streams) - bytesBefore;
        Audit.Report report = ask(watched, false);

        assertThat(report.bytes()).isEqualTo(sent);
        assertThat(report.overheadBytes() / sent)
                .as("the share that is no field's")
                .isBetween(0.05, wire == Eye.Wire.CATALOG ? 0.35 : 0.15);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2})
    void seeingAsAPlayerShowsTheObjectsAndValuesThatItsClientHolds(int seed) {
        Rig<Zoo> rig = Zoo.rig(seed, game -> game.view(View.radius(350)));
        Guest ada = rig.join("Ada");
        rig.join("Bob");
        rig.step(150);
        rig.game.isOpen = false;
        Snapshot whole = look(rig, null, null);
        long seat = whole.seats().get(0).key();
        Snapshot hers = look(rig, seat, null);

        assertThat(hers.objects()).hasSizeLessThan(whole.objectCount());
        assertThat(hers.view()).isEqualTo(new Snapshot.Circle((double) ada.me().get("x"), 500, 350));
        List<PackedMirror.Held> held =
                ada.mirror.objects().stream().filter(each -> !each.isEvent()).toList();
        assertThat(hers.objects())
                .extracting(Snapshot.Marker::type)
                .isEqualTo(held.stream().map(PackedMirror.Held::type).toList());
        for (int i = 0; i < held.size(); i++) {
            Map<String, Object> shown =
                    look(rig, seat, hers.objects().get(i).key()).selected().fields();
            Map<String, Object> decoded = held.get(i).values();
            assertThat(shown.keySet()).isEqualTo(decoded.keySet());
            for (String name : List.of(
                    "tag", "x", "worth", "trail", "meals", "news", "hunger", "tricks", "trusted", "wages", "keys")) {
                assertThat(shown.get(name)).as(name).isEqualTo(decoded.get(name));
            }
        }
    }

    private static Snapshot look(Rig<?> rig, Long viewpoint, Long selection) {
        CompletableFuture<Snapshot> snapshot =
                rig.engine.inspect(inspector -> inspector.snapshot(0, viewpoint, selection));
        rig.step();
        return snapshot.join();
    }

    @Test
    void rangesAreThoseOfTheGamesOwnValuesBeforeTheyAreClamped() {
        depot.join("Ada");
        Cart cart = depot.game.spawn(new Cart());
        ask(depot, true);
        cart.miles = 5000;
        cart.heading = -7;
        cart.plate = "ÄÖÜ";
        cart.loads = List.of(new Load(3), new Load(12), new Load(-1));
        depot.step();
        cart.heading = Double.NaN;
        cart.miles = 1023;
        depot.step();
        Audit.Report report = ask(depot, false);

        assertThat(Stream.of("miles", "heading", "plate", "loads")
                        .flatMap(name -> field(report, "Cart", name).ranges().stream()))
                .containsExactly(
                        new RangeUse.Report("miles", "value", new Span(0, 1023), new Span(0, 5000), 3, 1),
                        new RangeUse.Report("heading", "angle", new Span(0, 6.2832), new Span(-7, 0), 3, 1),
                        new RangeUse.Report("plate", "bytes", new Span(0, 4), new Span(0, 6), 3, 2),
                        new RangeUse.Report("loads", "items", new Span(0, 2), new Span(0, 3), 3, 2),
                        new RangeUse.Report("loads[].weight", "value", new Span(0, 9), new Span(3, 12), 4, 2));
    }

    @Test
    void aLargeWorldsObjectsTakeTurns() {
        depot.join("Ada");
        for (int i = 0; i < 5000; i++) depot.game.spawn(new Cart()).miles = i;
        ask(depot, true);
        depot.step(2);
        RangeUse.Report miles =
                field(ask(depot, false), "Cart", "miles").ranges().get(0);

        assertThat(miles.used()).isEqualTo(new Span(0, 4999));
        assertThat(miles.samples()).isBetween(5000L, 6000L);
    }

    @Test
    void itStopsCountingFiveSecondsAfterItWasLastAskedFor() {
        depot.join("Ada");
        ask(depot, true);
        depot.step(99);
        assertThat(ask(depot, false).seconds()).isEqualTo(5);

        depot.step(100);
        assertThat(ask(depot, false).seconds()).isZero();
    }
}
