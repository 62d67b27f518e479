package dev.tickwire.bench.soak;

import static java.util.Objects.requireNonNull;

import com.sun.management.UnixOperatingSystemMXBean;
import java.io.IOException;
import java.io.PrintWriter;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The command line of {@code bench/soak}. */
@CommandLine.Command(
        name = "bench/soak",
        sortOptions = false,
        description = {
            "Runs a server on loopback, with a heap of 256 MB and Netty's paranoid leak detector. Bots on every format join,"
                    + " leave, stall, cut their links and resume, beside clients that send garbage. It exits with 1, and says why, unless:",
            "- every frame, event and command's outcome is what the bot works out itself;",
            "- each kind of mischief has happened;",
            "- " + Criteria.LEAST_PERCENT_PLAYING
                    + "%% of the bots were playing at once (in a run of a minute or more);",
            "- the server logs no error, and Netty no warning;",
            "- live heap and direct memory are flat: the last quarter's median is at most " + Criteria.GROWTH_MB
                    + " MB over the second's, beyond any rise in the number of instances (in a run of a minute or more);",
            "- with everyone gone, instances, seats, sockets, buffers, file descriptors and threads are back to their start,"
                    + " the heap to within " + Criteria.KEPT_HEAP_MB + " MB, and direct memory to within "
                    + Criteria.KEPT_DIRECT_MB_PER_PROCESSOR + " MB a processor."
        })
public final class Soak implements Callable<Integer> {
    private static final int LEAST_BOTS = 8;

    /** For the vandals, and for the sockets that are closing. */
    private static final int SPARE_FILES = 500;

    @Spec
    private @Nullable CommandSpec spec;

    @Option(names = "--minutes", paramLabel = "M", description = "How long the bots play (20), up to a day.")
    private double minutes = 20;

    @Option(names = "--bots", paramLabel = "N", description = "How many play at once (1000).")
    private int bots = 1000;

    @Option(
            names = "--seed",
            paramLabel = "N",
            description = "Seeds the bots' choices (1). Real timing still makes each run differ.")
    private long seed = 1;

    @Option(names = "--log", paramLabel = "FILE", description = "Where the server's log goes (a temporary file).")
    private @Nullable Path log;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Shows this help.")
    boolean help;

    public static void main(String[] args) {
        System.exit(new CommandLine(new Soak()).execute(args));
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        CommandLine commandLine = requireNonNull(spec).commandLine();
        checkOptions(commandLine);
        Path file = log != null ? log : Files.createTempFile("tickwire-soak", ".log");
        PrintWriter out = commandLine.getOut();
        out.printf("%d bots for %s minutes. The server's log is %s%n", bots, minutes, file);
        List<String> faults =
                new SoakRun(new Plan(Duration.ofMillis((long) (minutes * 60_000)), bots, seed), file, out).run();
        faults.forEach(fault -> out.println("FAILED: " + fault));
        if (faults.isEmpty()) out.println("The soak passed.");
        return faults.isEmpty() ? 0 : 1;
    }

    private void checkOptions(CommandLine commandLine) {
        String fault = null;
        if (!(minutes >= 0.01 && minutes <= 24 * 60)) {
            fault = "Give --minutes from 0.01 to 1440, not " + minutes;
        } else if (bots < LEAST_BOTS) {
            fault = "Give --bots %d or more, so that each format has some.".formatted(LEAST_BOTS);
        } else if (log != null
                && !Files.isDirectory(log.toAbsolutePath().resolve("..").normalize())) {
            fault = "Give --log a file in a folder that exists, not " + log;
        } else if (ManagementFactory.getOperatingSystemMXBean() instanceof UnixOperatingSystemMXBean system
                && bots > system.getMaxFileDescriptorCount() - SPARE_FILES) {
            fault = "A process may open only %d files. Raise ulimit -n, or give fewer --bots."
                    .formatted(system.getMaxFileDescriptorCount());
        }
        if (fault != null) throw new ParameterException(commandLine, fault);
    }
}
