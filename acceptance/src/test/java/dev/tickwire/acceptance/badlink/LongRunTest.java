package dev.tickwire.acceptance.badlink;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tickwire.acceptance.HashedSchema;
import dev.tickwire.acceptance.Innards;
import dev.tickwire.acceptance.Speech;
import dev.tickwire.internal.client.CatalogCache;
import dev.tickwire.internal.wire.Schema;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** What only an old instance meets. The real clients of both languages play it together, and are held to the game and to each other. */
@Timeout(value = 10, unit = TimeUnit.MINUTES)
class LongRunTest {
    private static final int ONE_WAY_MS = 200;
    private static final int JITTER_MS = 6;
    private static final List<Speech> TYPESCRIPT = List.of(Speech.PACKED_2, Speech.CATALOG);

    /** Java's first. A client's number is its place here. */
    private final List<Diary> diaries = new ArrayList<>();

    private List<Speech> inJava;
    private Pasture pasture;
    private Network network;

    @Test
    void afterAMillionStepsJavaAndTypeScriptStillAgree() throws Exception {
        host(new Pasture(100, 10_000, 100), TYPESCRIPT);
        try (Pages pages = new Pages(network, 1)) {
            join(pages);
            finish(pages, 10_000);
        }

        assertThat(pasture.sheepSteps).isEqualTo(1_000_000);
    }

    /** The ack and the epochs wrap by themselves in a run of this length. */
    @ParameterizedTest(name = "with the tick at 2^{0}")
    @ValueSource(ints = {16, 31, 32})
    void countersStartJustBelowEachWrap(int tickBits) throws Exception {
        host(new Pasture(40, 500, 1), List.of(Speech.values()));
        skipToMillis((1L << 32) - 5000);
        pasture.beforeCreate = () -> {
            Innards.write(pasture, "engine.clock.tick", (1L << tickBits) - 300);
            Innards.write(pasture, "engine.world.ids.lastOpen", Integer.MAX_VALUE - 201);
            Innards.write(pasture, "engine.world.ids.lastHiding", Integer.MIN_VALUE + 100);
        };
        try (Pages pages = new Pages(network, 1)) {
            join(pages);
            Innards.write(pasture.flea, "replica.teleports", Integer.MAX_VALUE - 200);
            for (Pasture.Shepherd each : pasture.shepherds.values())
                Innards.write(each, "replica.outlook.aliases.last", (1 << 22) - 101);
            finish(pages, 500);
        }

        assertThat(pasture.tick()).isGreaterThan(1L << tickBits);
        assertThat(network.time.millis()).isGreaterThan(1L << 32);
        assertThat((int) Innards.read(pasture, "engine.world.ids.lastOpen")).isLessThan(1000);
        assertThat((int) Innards.read(pasture, "engine.world.ids.lastHiding")).isGreaterThan(-1000);
        assertThat((int) Innards.read(pasture.flea, "replica.teleports")).isNegative();
        assertThat(pasture.shepherds.values())
                .allMatch(each -> (int) Innards.read(each, "replica.outlook.aliases.last") < 1000);
    }

    private void host(Pasture game, List<Speech> speeches) {
        inJava = speeches;
        pasture = game;
        network = new Network(game.game(), ONE_WAY_MS, JITTER_MS, 1);
    }

    /** A catalog client's ping carries 32 bits of its clock. */
    private void skipToMillis(long millis) {
        Innards.write(network.server, "ticks", millis * Pasture.TICK_RATE / 1000);
        network.time.runUntilNanos(TimeUnit.MILLISECONDS.toNanos(millis));
    }

    private void join(Pages pages) {
        Schema schema = network.server.model.schema();
        pages.call("runUntil", network.time.millis(), List.of());
        for (Speech speech : inJava) {
            int number = diaries.size();
            diaries.add(Diary.keptBy(
                    network.javaClient(number, speech.protocol(schema, new CatalogCache())),
                    number,
                    speech == Speech.CATALOG));
        }
        pages.call("joinAsShepherd", inJava.size(), HashedSchema.json(schema));
        pages.call("joinAsShepherd", inJava.size() + 1, "");
        pages.runFor(5 * ONE_WAY_MS);
        assertThat(pasture.shepherds).hasSize(inJava.size() + TYPESCRIPT.size());
    }

    private void finish(Pages pages, int steps) {
        pages.runFor(steps * 1000L / Pasture.TICK_RATE + 3 * ONE_WAY_MS);
        assertThat(pasture.step).isEqualTo(steps);
        assertThat(pasture.faults).isEmpty();
        for (int number = 0; number < inJava.size(); number++) check(number, inJava.get(number));
        for (Speech speech : TYPESCRIPT) {
            int number = diaries.size();
            JsonNode page = pages.call("shepherd", number);
            diaries.add(JsonMapper.shared().treeToValue(page.get("diary"), Diary.class));
            check(number, speech);
            List<Diary.Sighting> javas = diaries.get(inJava.indexOf(speech)).sightings();
            for (int i = 0; i < javas.size(); i++)
                compare(
                        number,
                        diaries.get(number).sightings().get(i),
                        javas.get(i).rows(),
                        1e-6);
            assertThat(page.get("fleaPlaces").valueStream().map(JsonNode::doubleValue))
                    .as("where client %d draws what teleports", number)
                    .hasSizeGreaterThan(javas.size() / 2)
                    .allMatch(x -> Math.abs(x - 0.5) > 0.48);
        }
    }

    private void check(int number, Speech speech) {
        Diary diary = diaries.get(number);
        List<Integer> steps = pasture.truth.keySet().stream().sorted().toList();
        assertThat(diary.sightings()).extracting(Diary.Sighting::step).isEqualTo(steps);
        assertThat(pasture.shepherds.get(number).pointedSteps).isEqualTo(steps);
        assertThat(diary.refusedSteps())
                .isEqualTo(steps.stream().filter(Pasture::refuses).toList());
        assertThat(diary.bellTicks())
                .isEqualTo(
                        diary.sightings().stream().map(seen -> seen.tick() - 1).toList());
        double slack = 0.0501 + (speech == Speech.CATALOG ? Pasture.TOLERANCE : 0);
        for (Diary.Sighting seen : diary.sightings()) {
            compare(number, seen, pasture.truth.get(seen.step()), slack);
            assertThat(seen.anomalies()).isZero();
            assertThat(seen.rttMs()).isBetween(2L * (ONE_WAY_MS - JITTER_MS), 2L * (ONE_WAY_MS + JITTER_MS) + 2);
        }
    }

    /** @param slack how far off a position may be. It is under 1, and the other values are whole. */
    private static void compare(int number, Diary.Sighting seen, List<List<Double>> expected, double slack) {
        List<List<Double>> rows = bySerial(seen.rows());
        List<List<Double>> wanted = bySerial(expected);
        assertThat(rows).hasSameSizeAs(wanted);
        for (int i = 0; i < rows.size(); i++) {
            List<Double> row = rows.get(i);
            List<Double> other = wanted.get(i);
            if (IntStream.range(0, other.size()).anyMatch(at -> !(Math.abs(row.get(at) - other.get(at)) <= slack))) {
                throw new AssertionError(
                        "At step %d, client %d has %s for %s".formatted(seen.step(), number, row, other));
            }
        }
    }

    private static List<List<Double>> bySerial(List<List<Double>> rows) {
        return rows.stream().sorted(Comparator.comparing(row -> row.get(0))).toList();
    }
}
