package dev.tickwire.bench.cluster;

import static java.util.Objects.requireNonNull;

import dev.tickwire.bench.Jvm;
import java.io.IOException;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The command line of {@code bench/cluster}. */
@CommandLine.Command(
        name = "bench/cluster",
        sortOptions = false,
        description = {
            "Measures joins to three nodes on a Redis of their own, and to one server with no Redis, among more and more idle instances.",
            "It prints the medians as a Markdown table, and then as one line of JSON. It exits with 1 if a join was refused, or didn't"
                    + " get the kind of room that it asked for."
        })
public final class ClusterBench implements Callable<Integer> {
    private static final String QUIET = "-Dorg.slf4j.simpleLogger.defaultLogLevel=warn";
    private static final int MAX_SECONDS = 3600;

    @Spec
    private @Nullable CommandSpec spec;

    @Option(
            names = "--instances",
            split = ",",
            paramLabel = "N",
            description =
                    "The numbers of idle instances, over all nodes (10,1000,9000). Half are listed, and half are rooms.")
    private List<Integer> sizes = List.of(10, 1000, 9000);

    @Option(names = "--at-once", paramLabel = "N", description = "How many joins are under way at a time (64).")
    private int atOnce = 64;

    @Option(names = "--rounds", paramLabel = "N", description = "How often each is measured (3).")
    private int rounds = 3;

    @Option(names = "--warmup", paramLabel = "S", description = "How long to warm up in all (80).")
    private double warmupSeconds = 80;

    @Option(names = "--seconds", paramLabel = "S", description = "How long each measurement is (2).")
    private double seconds = 2;

    @Option(
            names = "--jvm-flag",
            paramLabel = "FLAG",
            description = "Gives each server's JVM a flag, after the recommended ones.")
    private List<String> jvmFlags = List.of();

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Shows this help.")
    boolean help;

    public static void main(String[] args) {
        System.exit(new CommandLine(new ClusterBench()).execute(args));
    }

    @Override
    public Integer call() throws InterruptedException {
        CommandLine commandLine = requireNonNull(spec).commandLine();
        checkOptions(commandLine);
        List<String> flags = new ArrayList<>(Jvm.RECOMMENDED_FLAGS);
        flags.add(QUIET);
        flags.addAll(jvmFlags);
        Plan plan = new Plan(sizes, atOnce, rounds, duration(warmupSeconds), duration(seconds));
        try {
            Results results = new ClusterRun(plan, commandLine.getErr())
                    .run(System.getenv().getOrDefault("REDIS_SERVER", "redis-server"), new Jvm(flags, null));
            PrintWriter out = commandLine.getOut();
            results.toMarkdown().forEach(out::println);
            results.faults().forEach(fault -> out.println("NOT VALID: " + fault));
            out.println(results.toJson());
            return results.faults().isEmpty() ? 0 : 1;
        } catch (IOException e) {
            commandLine.getErr().println(e.getMessage());
            return 1;
        }
    }

    private void checkOptions(CommandLine commandLine) {
        String fault = null;
        if (sizes.isEmpty() || sizes.stream().anyMatch(size -> size < 2 || size > Plan.MAX_INSTANCES)) {
            fault = "Give --instances from 2 to %d, not %s".formatted(Plan.MAX_INSTANCES, sizes);
        } else if (atOnce < 1 || atOnce > Plan.MAX_AT_ONCE) {
            fault = "Give --at-once from 1 to %d, not %d".formatted(Plan.MAX_AT_ONCE, atOnce);
        } else if (rounds < 1) {
            fault = "Give --rounds 1 or more, not " + rounds;
        } else if (!(warmupSeconds >= 0 && warmupSeconds <= MAX_SECONDS)) {
            fault = "Give --warmup from 0 to %d, not %s".formatted(MAX_SECONDS, warmupSeconds);
        } else if (!(seconds >= 0.1 && seconds <= MAX_SECONDS)) {
            fault = "Give --seconds from 0.1 to %d, not %s".formatted(MAX_SECONDS, seconds);
        }
        if (fault != null) throw new ParameterException(commandLine, fault);
    }

    private static Duration duration(double seconds) {
        return Duration.ofMillis((long) (seconds * 1000));
    }
}
