package dev.tickwire.simulation;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.PrintWriter;
import java.time.Duration;
import java.util.Locale;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Option;

/** The command line of {@code ./simulate}. */
@CommandLine.Command(
        name = "./simulate",
        description = {
            "Plays random games on the real engine and Java client, on all three formats, while links stall, drop and"
                    + " resume. It stops at the first seed that fails, and exits with 1.",
            ""
        },
        sortOptions = false)
public final class Main implements Callable<Integer> {
    private static final long USUAL_SEEDS = 1000;
    private static final Duration PROGRESS_PERIOD = Duration.ofSeconds(10);

    @Option(names = "--seeds", paramLabel = "N", description = "Plays this many seeds (1,000, unless there is a time).")
    private @Nullable Long seeds;

    @Option(names = "--from", paramLabel = "N", description = "Begins with this seed (1).")
    private long firstSeed = 1;

    @Option(names = "--minutes", paramLabel = "M", description = "Stops after this long.")
    private @Nullable Double minutes;

    @Option(names = "--seed", paramLabel = "N", description = "Replays one seed, and prints all that happens in it.")
    private @Nullable Long replayed;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Shows this.")
    boolean help;

    private final Journal journal = new Journal();
    private final Simulator simulator;
    private final PrintWriter out;

    private Main(Simulator simulator, PrintWriter out) {
        this.simulator = simulator;
        this.out = out;
    }

    /** Runs the command. */
    public static void main(String[] arguments) {
        System.exit(run(new Simulator(Director::play), new PrintWriter(System.out, true, UTF_8), arguments));
    }

    static int run(Simulator simulator, PrintWriter out, String... arguments) {
        return new CommandLine(new Main(simulator, out)).setOut(out).execute(arguments);
    }

    @Override
    public Integer call() {
        if ((seeds != null && seeds < 1) || (minutes != null && !(minutes > 0))) {
            out.println("--seeds and --minutes must be more than 0.");
            return CommandLine.ExitCode.USAGE;
        }
        try {
            if (replayed == null) playMany();
            else replay(replayed);
            return CommandLine.ExitCode.OK;
        } catch (AssertionError failure) {
            if (replayed != null) requireNonNull(failure.getCause()).printStackTrace(out);
            out.println(failure.getMessage());
            return CommandLine.ExitCode.SOFTWARE;
        }
    }

    private void replay(long seed) {
        simulator.play(seed, journal, out::println);
        out.printf("Seed %d passed. It sent %s.%n", seed, journal.fingerprint());
    }

    private void playMany() {
        long mostSeeds = seeds != null ? seeds : minutes == null ? USUAL_SEEDS : Long.MAX_VALUE;
        double mostSeconds = minutes == null ? Double.POSITIVE_INFINITY : minutes * 60;
        long startNanos = System.nanoTime();
        long played = 0;
        double seconds = 0;
        for (long reports = 1; played < mostSeeds && seconds < mostSeconds; ) {
            simulator.play(firstSeed + played++, journal, null);
            seconds = (System.nanoTime() - startNanos) / 1e9;
            if (seconds < (double) (reports * PROGRESS_PERIOD.toSeconds())) continue;
            reports++;
            report(played, seconds);
        }
        out.printf("%n%s%n", journal.table());
        report(played, seconds);
        out.printf("They sent %s.%n", journal.fingerprint());
    }

    private void report(long played, double seconds) {
        out.printf(
                Locale.ROOT,
                "%,d seeds passed (%d to %d) in %.0f s, with %,d frames checked.%n",
                played,
                firstSeed,
                firstSeed + played - 1,
                seconds,
                journal.total(Case.FRAME_CHECKED));
    }
}
