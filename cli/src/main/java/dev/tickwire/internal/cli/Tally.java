package dev.tickwire.internal.cli;

import dev.tickwire.client.Closing;
import dev.tickwire.client.Outcome;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.HdrHistogram.Histogram;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** All that a load test counts and times. Any thread may add to it. */
final class Tally {
    /** A reason may quote a bot's random text, so there is no end to them. */
    private static final int MAX_REASONS = 200;

    private final long startNanos = System.nanoTime();
    private final Histogram joins = new Histogram(3);
    private final Histogram acks = new Histogram(3);
    private final Histogram recentAcks = new Histogram(3);
    private final Histogram gaps = new Histogram(3);
    private final Histogram lateness = new Histogram(3);
    private final Map<String, Sends> commands = new HashMap<>();
    private final Map<Cause, Long> refusals = new HashMap<>();
    private final Map<Cause, Long> closes = new HashMap<>();
    private final Set<Long> instances = new HashSet<>();
    private long firstJoinNanos;
    private int started;
    private int joined;
    private int failed;
    private int playing;
    private long awaited;
    private long refused;
    private long updates;
    private long bytesIn;
    private long bytesOut;

    /** The time that the bots have played between them, up to {@code countedNanos}. */
    private double playedSeconds;

    private long countedNanos = startNanos;
    private Mark lastProgress = new Mark(startNanos, 0, 0);

    /** The subject is a command's name, or when a close came. */
    private record Cause(String subject, int code, String reason) {}

    private record Mark(long nanos, long updates, long bytesIn) {}

    private static final class Sends {
        long sent;
        long applied;
        long refused;
    }

    synchronized void started() {
        started++;
    }

    /** The first to join is timed only if no other does, since most of its time is this JVM's warming up. */
    synchronized void joined(long nanos, long instanceId) {
        if (joined++ == 0) firstJoinNanos = nanos;
        else record(joins, nanos);
        instances.add(instanceId);
        updates++;
        changePlaying(1);
    }

    synchronized void closed(boolean hadJoined, Closing closing) {
        if (hadJoined) changePlaying(-1);
        else failed++;
        count(closes, new Cause(hadJoined ? "playing" : "joining", closing.code(), closing.reason()));
    }

    synchronized void updated(long gapNanos) {
        updates++;
        record(gaps, gapNanos);
    }

    synchronized void received(int bytes) {
        bytesIn += bytes;
    }

    synchronized void sent(int bytes) {
        bytesOut += bytes;
    }

    synchronized void commanded(String command, long lateNanos) {
        sendsOf(command).sent++;
        awaited++;
        record(lateness, lateNanos);
    }

    synchronized void answered(String command, Outcome outcome, long nanos) {
        if (--awaited == 0) notifyAll();
        if (outcome.status() == Outcome.Status.LOST) return;
        record(acks, nanos);
        record(recentAcks, nanos);
        if (outcome.ok()) {
            sendsOf(command).applied++;
        } else {
            sendsOf(command).refused++;
            refused++;
            count(refusals, new Cause(command, outcome.code(), outcome.reason()));
        }
    }

    synchronized void awaitAnswers(long millis) throws InterruptedException {
        long deadline = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(millis);
        while (awaited > 0 && deadline - System.nanoTime() > 0)
            TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
    }

    /** Returns a line about the time since the last one. */
    synchronized String progress() {
        Mark now = new Mark(System.nanoTime(), updates, bytesIn);
        double seconds = (now.nanos - lastProgress.nanos) / 1e9;
        String line = "%4s s  %s playing, %s closed  %s updates/s  %s/s  ack p99 %s  %s refused"
                .formatted(
                        Units.grouped((now.nanos - startNanos) / 1e9),
                        Units.grouped(playing),
                        Units.grouped(failed + joined - playing),
                        Units.grouped((now.updates - lastProgress.updates) / seconds),
                        Units.bytes((now.bytesIn - lastProgress.bytesIn) / seconds),
                        recentAcks.getTotalCount() == 0 ? "-" : Units.grouped(millis(recentAcks, 99)) + " ms",
                        Units.grouped((double) refused));
        recentAcks.reset();
        lastProgress = now;
        return line;
    }

    /** Adds the figures so far to a report. */
    synchronized void writeTo(ObjectNode report, List<Repertoire.Move> moves) {
        changePlaying(0);
        report.put("seconds", rounded((countedNanos - startNanos) / 1e9));
        report.putObject("bots")
                .put("started", started)
                .put("joined", joined)
                .put("failed", failed)
                .put("stayed", playing);
        report.put("instances", instances.size()).put("updates", updates);
        if (joined == 1 && joins.getTotalCount() == 0) record(joins, firstJoinNanos);
        ObjectNode times = report.putObject("millis");
        write(joins, times.putObject("join"));
        write(acks, times.putObject("ack"));
        write(gaps, times.putObject("gap"));
        write(lateness, times.putObject("late"));
        report.putObject("bytes")
                .put("received", bytesIn)
                .put("sent", bytesOut)
                .put("receivedPerBotSecond", playedSeconds == 0 ? 0 : rounded(bytesIn / playedSeconds))
                .put("sentPerBotSecond", playedSeconds == 0 ? 0 : rounded(bytesOut / playedSeconds));
        ArrayNode rows = report.putArray("commands");
        for (Repertoire.Move move : moves) {
            Sends sends = sendsOf(move.name);
            rows.addObject()
                    .put("name", move.name)
                    .put("perBotSecond", rounded(move.perSecond()))
                    .put("sent", sends.sent)
                    .put("applied", sends.applied)
                    .put("refused", sends.refused)
                    .put("unanswered", sends.sent - sends.applied - sends.refused);
        }
        write(refusals, "command", report.putArray("refusals"));
        write(closes, "while", report.putArray("closes"));
    }

    private void changePlaying(int change) {
        long now = System.nanoTime();
        playedSeconds += playing * ((now - countedNanos) / 1e9);
        countedNanos = now;
        playing += change;
    }

    private Sends sendsOf(String command) {
        return commands.computeIfAbsent(command, name -> new Sends());
    }

    private static void count(Map<Cause, Long> counts, Cause cause) {
        boolean hasRoom = counts.size() < MAX_REASONS || counts.containsKey(cause);
        counts.merge(hasRoom ? cause : new Cause(cause.subject, cause.code, "(other reasons)"), 1L, Long::sum);
    }

    private static void write(Map<Cause, Long> counts, String subject, ArrayNode rows) {
        counts.entrySet().stream()
                .sorted(Map.Entry.<Cause, Long>comparingByValue()
                        .reversed()
                        .thenComparing(row -> row.getKey().toString()))
                .forEach(row -> rows.addObject()
                        .put("count", row.getValue())
                        .put(subject, row.getKey().subject)
                        .put("code", row.getKey().code)
                        .put("reason", row.getKey().reason));
    }

    private static void record(Histogram micros, long nanos) {
        micros.recordValue(Math.max(0, nanos / 1000));
    }

    private static void write(Histogram micros, ObjectNode node) {
        node.put("count", micros.getTotalCount());
        if (micros.getTotalCount() == 0) return;
        for (int percentile : new int[] {50, 90, 99}) node.put("p" + percentile, millis(micros, percentile));
        node.put("max", millis(micros, 100));
    }

    private static double millis(Histogram micros, double percentile) {
        return rounded(micros.getValueAtPercentile(percentile) / 1e3);
    }

    private static double rounded(double number) {
        return Math.round(number * 100) / 100.0;
    }
}
