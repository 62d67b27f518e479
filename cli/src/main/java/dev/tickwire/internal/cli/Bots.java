package dev.tickwire.internal.cli;

import com.sun.management.UnixOperatingSystemMXBean;
import dev.tickwire.internal.wire.Schema;
import dev.tickwire.internal.wire.catalog.Catalog;
import java.io.PrintWriter;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

@Command(
        name = "bots",
        description = {
            "Load-test a game with bots that send valid random commands.",
            "Progress goes to standard error, and the report to standard output, also after Ctrl-C. In --join, --token and --room, {n} is a bot's number. The exit status is 1 if no bot could join.%n"
        },
        footer = {
            "%nExamples:",
            "  tickwire bots http://127.0.0.1:7777/arena --bots 1000 --duration 2m",
            "  tickwire bots http://127.0.0.1:7777/arena --command fly=30 --command beam=1",
            "  tickwire bots http://127.0.0.1:7777/dice --join 'name=Guest {n}' --json",
            "  tickwire bots tcp://127.0.0.1:7779 --token-file tokens.txt"
        })
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class Bots implements Callable<Integer> {
    private static final int MAX_BOTS = 100_000;
    private static final double MAX_RATE = 1000;
    private static final int SPARE_FILES = 64;

    /** Fifty joins a second. */
    private static final Duration USUAL_SPACING = Duration.ofMillis(20);

    @Spec
    CommandSpec spec;

    @Option(
            names = {"-n", "--bots"},
            paramLabel = "N",
            description = "How many bots. The default is 10.")
    int size = 10;

    @Option(
            names = "--ramp",
            paramLabel = "TIME",
            description = "The time over which they join. The default lets in 50 a second.")
    @Nullable
    Duration ramp;

    @Option(
            names = {"-d", "--duration"},
            paramLabel = "TIME",
            description = "How long they play after that, such as 90s or 5m. The default is 30s.")
    Duration duration = Duration.ofSeconds(30);

    @Option(
            names = "--rate",
            paramLabel = "N",
            description =
                    "Each bot's commands a second, shared evenly and held to the game's limits. The default is 5.")
    double rate = 5;

    @Option(
            names = "--command",
            paramLabel = "NAME[=N]",
            hideParamSyntax = true,
            mapFallbackValue = "NaN",
            description = "Sends only this command, N times a second or at its share of --rate. It may be repeated.")
    Map<String, Double> named = new LinkedHashMap<>();

    @Option(names = "--seed", paramLabel = "N", description = "Seeds the made-up values. The default is 1.")
    long seed = 1;

    @Option(names = "--json", description = "Prints the report as JSON.")
    boolean json;

    @Option(
            names = {"-q", "--quiet"},
            description = "Shows no progress.")
    boolean quiet;

    @Mixin
    JoinOptions options;

    private volatile @Nullable Repertoire repertoire;

    @Override
    @SuppressWarnings("try") // The interruption works by being open.
    public Integer call() throws InterruptedException {
        options.require(
                size >= 1 && size <= MAX_BOTS, "--bots is %d, but must be from 1 to %d.".formatted(size, MAX_BOTS));
        options.require(rate >= 0 && rate <= MAX_RATE, "--rate must be from 0 to 1000.");
        options.require(!duration.isZero(), "--duration must be more than 0.");
        named.forEach((name, own) -> options.require(
                own.isNaN() || (own >= 0 && own <= MAX_RATE),
                "--command: the rate of " + name + " must be from 0 to 1000."));
        requireSockets();
        Dialer dialer = new Dialer(options);
        // A mistake should show before any bot joins, and the last has the longest number.
        dialer.joinFields(size, "", new SplittableRandom(seed));
        if (dialer.schema != null) repertoire(dialer);

        Duration rampTime = ramp == null ? USUAL_SPACING.multipliedBy(size - 1L) : ramp;
        PrintWriter err = spec.commandLine().getErr();
        Tally tally = new Tally();
        LoadTest test = new LoadTest(dialer, tally, size, rampTime, duration, seed, () -> repertoire(dialer));
        try (Interruption interruption = new Interruption(test::stop);
                test) {
            boolean isComplete = test.run(() -> {
                if (!quiet) err.println(tally.progress());
            });
            return report(dialer, tally, isComplete);
        }
    }

    /** A JVM that has run out of files can't even load the classes with which to say so. */
    private void requireSockets() {
        if (!(ManagementFactory.getOperatingSystemMXBean() instanceof UnixOperatingSystemMXBean system)) return;
        long limit = system.getMaxFileDescriptorCount();
        long needed = system.getOpenFileDescriptorCount() + size + SPARE_FILES + 2L * system.getAvailableProcessors();
        if (limit > 0 && needed > limit) {
            throw new Failure("%s need %s open files, and the limit is %s. Raise it with ulimit -n."
                    .formatted(Units.count(size, "bot"), needed, limit));
        }
    }

    private Repertoire repertoire(Dialer dialer) {
        Repertoire known = repertoire;
        if (known != null) return known;
        Catalog catalog = dialer.catalog();
        try {
            List<Schema.CommandType> commands =
                    dialer.schema == null ? CatalogParams.commands(catalog) : dialer.schema.commands();
            known = new Repertoire(commands, catalog, named, rate);
        } catch (IllegalArgumentException e) {
            throw options.mistake("--command: " + e.getMessage());
        }
        repertoire = known;
        return known;
    }

    /** A failure is printed here and not thrown, since after Ctrl-C the JVM exits as soon as this returns. */
    private int report(Dialer dialer, Tally tally, boolean isComplete) {
        ObjectNode report = JsonMapper.shared()
                .createObjectNode()
                .put("url", options.url)
                .put("wire", Units.word(dialer.wire))
                .put("complete", isComplete);
        Repertoire known = repertoire;
        tally.writeTo(report, known == null ? List.of() : known.moves);
        PrintWriter out = spec.commandLine().getOut();
        if (json) out.println(report.toPrettyString());
        else new LoadReport(report, out).print();
        if (report.at("/bots/joined").asInt() > 0) return CommandLine.ExitCode.OK;
        JsonNode commonest = report.at("/closes/0");
        String why = commonest.isMissingNode()
                ? "the server had not answered"
                : Dialer.describe(
                        commonest.path("code").asInt(), commonest.path("reason").asString());
        return Failure.report(
                Failure.at("no bot could join", why), spec.commandLine().getErr());
    }
}
