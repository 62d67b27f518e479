package dev.tickwire.acceptance.fuzz;

import com.sun.management.ThreadMXBean;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.logging.LogManager;
import java.util.stream.LongStream;
import java.util.zip.CRC32;

/** What Jazzer calls. One JVM serves every target, because instrumenting the classes takes longer than a short run. */
@SuppressWarnings("EnumOrdinal") // An input names its target by a byte.
public final class Dispatcher {
    private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    private static final Map<Integer, Lane> LANES = new TreeMap<>();
    private static final CRC32 DIGEST = new CRC32();

    /** Set in an input's first byte, it says that the rest is {@link Patches}. */
    private static final int PATCHED = 0x40;

    /** libFuzzer tries every seed, so each target gets this many bad inputs however short the run. */
    private static final int PATCHED_SEEDS = 50;

    private Dispatcher() {}

    private static final class Lane {
        final Parser parser;
        final Target target;
        final List<byte[]> seeds;
        long accepted;
        long refused;
        double mostOfAllowance;

        Lane(Parser parser, Target target) {
            this.parser = parser;
            this.target = target;
            seeds = target.seeds();
        }
    }

    /** Takes a folder to work in, and then the targets' names. It writes the seeds, which libFuzzer has yet to read. */
    public static void fuzzerInitialize(String[] args) throws IOException {
        // The client logs each refusal.
        LogManager.getLogManager().reset();
        Path folder = Path.of(args[0]);
        Path scratch = Files.createDirectories(folder.resolve("scratch"));
        List<String> seedFiles = new ArrayList<>();
        for (Parser parser : Parser.values()) {
            if (!List.of(args).contains(parser.toString())) continue;
            Lane lane = new Lane(parser, parser.maker.make(scratch));
            LANES.put(parser.ordinal(), lane);
            for (byte[] seed : lane.seeds) seedFiles.add(write(scratch, seedFiles.size(), parser.ordinal(), seed));
            for (byte[] patch : Patches.some(PATCHED_SEEDS))
                seedFiles.add(write(scratch, seedFiles.size(), parser.ordinal() | PATCHED, patch));
        }
        Files.writeString(folder.resolve(Fuzz.SEED_LIST), String.join(",", seedFiles));
    }

    private static String write(Path scratch, int number, int first, byte[] rest) throws IOException {
        ByteBuffer input =
                ByteBuffer.allocate(1 + rest.length).put((byte) first).put(rest);
        return Files.write(scratch.resolve("seed-" + number), input.array()).toString();
    }

    public static void fuzzerTestOneInput(byte[] data) throws Exception {
        DIGEST.update(data);
        Lane lane = data.length == 0 ? null : LANES.get(data[0] & ~PATCHED);
        if (lane == null) return;
        byte[] rest = Arrays.copyOfRange(data, 1, data.length);
        byte[] input = (data[0] & PATCHED) == 0 ? rest : Patches.apply(rest, lane.seeds);
        long allowed = lane.parser.allowedBytes(input.length);
        long before = allocatedBytes();
        if (lane.target.accepts(input)) lane.accepted++;
        else lane.refused++;
        long spent = allocatedBytes() - before;
        if (spent > allowed) {
            // The first time may have loaded classes.
            before = allocatedBytes();
            lane.target.accepts(input);
            spent = allocatedBytes() - before;
        }
        if (spent > allowed) {
            throw new AssertionError("%s allocated %d bytes for an input of %d, where %d are allowed"
                    .formatted(lane.parser, spent, input.length, allowed));
        }
        lane.mostOfAllowance = Math.max(lane.mostOfAllowance, (double) spent / (double) allowed);
    }

    public static void fuzzerTearDown() {
        for (Lane lane : LANES.values()) {
            System.out.printf(
                    "%-17s accepted %7d  refused %7d  took at most %2.0f%% of the memory allowed%n",
                    lane.parser, lane.accepted, lane.refused, 100 * lane.mostOfAllowance);
        }
        System.out.printf("The inputs' checksum is %08x.%n", DIGEST.getValue());
    }

    /** Counts every thread, since tokens are checked on threads of their own. */
    private static long allocatedBytes() {
        return LongStream.of(THREADS.getThreadAllocatedBytes(THREADS.getAllThreadIds()))
                .sum();
    }
}
