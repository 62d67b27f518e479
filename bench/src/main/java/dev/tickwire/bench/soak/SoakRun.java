package dev.tickwire.bench.soak;

import dev.tickwire.bench.Child;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import tools.jackson.databind.json.JsonMapper;

/** One soak. It stops at its first fault, and each of its waits has an end. */
final class SoakRun {
    private static final Duration PATIENCE = Duration.ofMinutes(1);
    private static final Duration SETTLING = Duration.ofSeconds(30);
    private static final Duration SETTLING_GAP = Duration.ofMillis(400);

    private final Plan plan;
    private final Path log;
    private final PrintWriter out;
    private final Tally tally = new Tally();
    private final List<Vitals> samples = new ArrayList<>();
    private final long bornNanos = System.nanoTime();

    SoakRun(Plan plan, Path log, PrintWriter out) {
        this.plan = plan;
        this.log = log;
        this.out = out;
    }

    /** Returns what was wrong, which is nothing if it has passed. */
    List<String> run() throws IOException, InterruptedException {
        List<String> faults = new ArrayList<>();
        List<String> arguments = List.of(plan.grace().toString());
        try (Child server = new Child(
                SoakServer.jvmFor(plan), SoakServer.class, arguments, ProcessBuilder.Redirect.to(log.toFile()))) {
            SoakServer.Ports ports = JsonMapper.shared().readValue(server.nextAnswer(PATIENCE), SoakServer.Ports.class);
            Vitals start = measure(server);
            try (Crowd crowd = new Crowd(ports, plan, tally)) {
                wear(server);
                out.printf(
                        "CPU so far: %.2f cores for the server, and %.2f for the bots.%n",
                        coresOf(server.cpuTime()),
                        coresOf(ProcessHandle.current()
                                .info()
                                .totalCpuDuration()
                                .orElseThrow()));
                crowd.disperse();
                if (faultsSoFar().isEmpty()) {
                    faults.addAll(Criteria.ofCoverage(plan, tally, samples));
                    if (!plan.isHurried()) {
                        faults.addAll(Criteria.ofTurnout(plan.bots(), samples));
                        faults.addAll(Criteria.ofGrowth(start, samples));
                    }
                    Vitals end = settle(server, start);
                    faults.addAll(Criteria.ofLeftovers(start, end));
                    summarize(start, end);
                }
            }
        } catch (IOException lost) {
            faults.add("the server died or hung: " + lost.getMessage());
        }
        faults.addAll(faultsSoFar());
        return faults;
    }

    /** Runs past the plan's length, for a while, if something has yet to happen. */
    private void wear(Child server) throws IOException, InterruptedException {
        long startNanos = System.nanoTime();
        Duration elapsed = Duration.ZERO;
        while (faultsSoFar().isEmpty() && elapsed.compareTo(plan.length().plus(PATIENCE)) < 0) {
            if (elapsed.compareTo(plan.length()) >= 0
                    && Criteria.ofCoverage(plan, tally, samples).isEmpty()) return;
            Thread.sleep(plan.sampleGap().toMillis());
            Vitals now = measure(server);
            samples.add(now);
            elapsed = Duration.ofNanos(System.nanoTime() - startNanos);
            out.printf(
                    "%3d:%02d  heap %5.1f MB  direct %4.1f MB  %4d seats in %3d instances  %,d frames  %,d joins  %,d resumes  %,d vandals%n",
                    elapsed.toMinutes(),
                    elapsed.toSecondsPart(),
                    now.heapMb(),
                    now.directMb(),
                    now.count(Vitals.SEATS),
                    now.count(Vitals.INSTANCES),
                    tally.total("frames"),
                    tally.total("joins"),
                    tally.total("resumes"),
                    tally.total("vandals"));
        }
    }

    /** Waits for the held seats to expire, and for all that follows from that. */
    private Vitals settle(Child server, Vitals start) throws IOException, InterruptedException {
        out.println("The bots have left. Waiting for the server to let go of them.");
        long endNanos = System.nanoTime() + plan.grace().plus(SETTLING).toNanos();
        Thread.sleep(plan.grace().toMillis());
        while (true) {
            Thread.sleep(SETTLING_GAP.toMillis());
            Vitals now = measure(server);
            if (Criteria.ofLeftovers(start, now).isEmpty() || System.nanoTime() - endNanos > 0) return now;
        }
    }

    private double coresOf(Duration cpuTime) {
        return (double) cpuTime.toNanos() / (double) (System.nanoTime() - bornNanos);
    }

    private void summarize(Vitals start, Vitals end) throws IOException {
        tally.counts().forEach((name, count) -> out.printf("%,12d %s%n", count, name));
        out.printf(
                "%,12d warnings in the server's log%n",
                logLines().stream().filter(line -> line.contains("] WARN ")).count());
        out.printf("%-32s %8s %8s %8s %8s%n", "", "start", "2nd 1/4", "last 1/4", "end");
        printRow("live heap, MB", 1, Vitals::heapMb, start, end);
        printRow("direct memory, MB", 1, Vitals::directMb, start, end);
        for (String name : end.counts().keySet()) printRow(name, 0, vitals -> (double) vitals.count(name), start, end);
    }

    private void printRow(String name, int decimals, ToDoubleFunction<Vitals> figure, Vitals start, Vitals end) {
        out.printf(
                "%-32s" + (" %8." + decimals + "f").repeat(4) + "%n",
                name,
                figure.applyAsDouble(start),
                Criteria.median(samples, 1, figure),
                Criteria.median(samples, 3, figure),
                figure.applyAsDouble(end));
    }

    private List<String> faultsSoFar() throws IOException {
        return Stream.concat(tally.faults().stream(), Criteria.ofLog(logLines()).stream())
                .toList();
    }

    /** Any bytes are text in this charset, even those of a line that is half written. */
    private List<String> logLines() throws IOException {
        return Files.readAllLines(log, StandardCharsets.ISO_8859_1);
    }

    private static Vitals measure(Child server) throws IOException {
        server.tell("");
        return JsonMapper.shared().readValue(server.nextAnswer(PATIENCE), Vitals.class);
    }
}
