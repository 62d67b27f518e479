package dev.tickwire.acceptance.badlink;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tickwire.Game;
import dev.tickwire.internal.Bridge;
import dev.tickwire.internal.wire.Schema;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The real clients and the server's real sessions, through over 1,000 cuts. Try others with {@code -Dtickwire.seed=N}. */
class CutsTest {
    private static final long SEED = Long.getLong("tickwire.seed", 1);
    private static final int CUTS = 1100;
    private static final int CLERKS = 16;
    private static final int ROUND_MS = 200;

    private final Ledger ledger = new Ledger();
    private final Game game = ledger.game(CLERKS);
    private final Network network = new Network(game, 75, 25, SEED);
    private final Saboteur saboteur = new Saboteur(network, CUTS);
    private final int[] sent = new int[CLERKS];

    @ParameterizedTest(name = "{0} on the {1} wire")
    @CsvSource({"Java, packed", "Java, catalog", "TypeScript, packed", "TypeScript, catalog"})
    void eachCommandIsAppliedOnceAndInOrderAndEachClientEndsEqualToTheServer(String language, String wire)
            throws Exception {
        Schema schema = wire.equals("packed") ? Bridge.get().model(game).schema() : null;
        try (Clerks clerks = language.equals("Java")
                ? new JavaClerks(network, schema)
                : new PageClerks(new Pages(network, SEED), schema)) {
            play(clerks);
            ledger.isResting = true;
            clerks.runFor(40_000);

            assertThat(ledger.faults).isEmpty();
            assertThat(ledger.joined)
                    .extracting(clerk -> clerk.number)
                    .hasSize(CLERKS)
                    .doesNotHaveDuplicates();
            for (Ledger.Clerk clerk : ledger.joined) check(clerk, clerks.books(clerk.number));

            for (int number = 0; number < CLERKS; number++) clerks.leave(number);
            clerks.runFor(1000);
        }
        for (Ledger.Clerk clerk : ledger.joined) {
            assertThat(String.join(" ", clerk.hooks).replace("drop resume ", ""))
                    .isEqualTo("LEFT");
        }
        assertThat(network.server.venue.isEmpty()).isTrue();
        assertThat(saboteur.ways.values()).hasSize(Saboteur.Way.values().length).allMatch(count -> count > 100);
        assertThat(saboteur.cutsInHandshake).isGreaterThan(200);
        assertThat(saboteur.cutsAfterOver256).isGreaterThan(50);
        System.out.printf(
                "%s, %s: %d cuts, %d of them in a handshake and %d after over 256 messages; %d commands%n",
                language,
                wire,
                saboteur.cuts,
                saboteur.cutsInHandshake,
                saboteur.cutsAfterOver256,
                IntStream.of(sent).sum());
    }

    /** Commands trickle in whether or not the link is up, and now and then come in a burst, all within the game's rate. */
    private void play(Clerks clerks) {
        SplittableRandom dice = network.random.split();
        long[] nextBurstAt = new long[CLERKS];
        for (int number = 0; number < CLERKS; number++) clerks.join(number);
        while (!saboteur.isDone()) {
            assertThat(network.time.millis())
                    .as("the time by which the cuts are made")
                    .isLessThan(3_600_000);
            clerks.runFor(ROUND_MS);
            for (int number = 0; number < CLERKS; number++) {
                boolean bursts = network.time.millis() >= nextBurstAt[number];
                if (bursts) nextBurstAt[number] = network.time.millis() + dice.nextInt(5000, 30_000);
                int count = bursts ? 300 : dice.nextInt(-4, 6);
                if (count > 0 && clerks.enter(number, count)) sent[number] += count;
            }
        }
    }

    private void check(Ledger.Clerk clerk, Clerks.Books books) {
        List<Integer> serials = IntStream.range(0, sent[clerk.number]).boxed().toList();
        assertThat(books.status()).isEqualTo("connected");
        assertThat(books.clockRanBack()).isFalse();
        assertThat(clerk.serials).isNotEmpty().isEqualTo(serials);
        assertThat(books.outcomes())
                .isEqualTo(serials.stream()
                        .map(serial -> Ledger.refuses(serial) ? "not " + serial : "")
                        .toList());
        assertThat(books.totals())
                .isEqualTo(ledger.joined.stream().collect(Collectors.toMap(each -> each.number, each -> each.total)));
        assertThat(books.slips())
                .containsExactlyInAnyOrderElementsOf(ledger.world().all(Ledger.Slip.class).stream()
                        .map(slip -> slip.value)
                        .toList());
    }
}
