package dev.tickwire.internal.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tickwire.Applicant;
import dev.tickwire.Identity;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletionStage;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What a game's builder was told, apart from its classes.
 *
 * @param viewRadius infinite for a view of everything
 * @param regionWidth null unless a client may name its own region
 * @param admission null to let everyone in
 */
public record Settings(
        String name,
        int tickRate,
        int sendRate,
        int seats,
        double viewRadius,
        @Nullable Double regionWidth,
        Budget budget,
        SeatingRules seating,
        int maxInstances,
        Limits limits,
        Duration grace,
        Duration maxRewind,
        List<String> kinds,
        @Nullable Function<Applicant, ? extends CompletionStage<Identity>> admission) {

    public static final int MAX_TICK_RATE = 1000;
    private static final int MAX_KIND_BYTES = 32;

    /** An update's header has eight bits for the ticks since the last one. */
    private static final int MAX_TICKS_PER_SEND = 255;

    /** Room for a few inputs on every tick. */
    public static final int COMMANDS_PER_TICK = 4;

    public static final Duration MAX_GRACE = Duration.ofDays(7);
    /** Every position of every send is kept for this long. */
    private static final Duration MAX_REWIND = Duration.ofSeconds(2);

    void check(Faults faults) {
        if (!name.matches("[A-Za-z0-9][A-Za-z0-9_-]{0,63}") || name.equals("healthz") || name.equals("readyz")) {
            faults.add(
                    "The name",
                    "can't be a path on the server",
                    "Use 1 to 64 letters, digits, - and _, other than healthz and readyz");
        }
        int leastSendRate = (tickRate + MAX_TICKS_PER_SEND - 1) / MAX_TICKS_PER_SEND;
        if (tickRate < 1 || tickRate > MAX_TICK_RATE) {
            faults.add("tickRate", "is " + tickRate, "Give 1 to " + MAX_TICK_RATE);
        } else if (sendRate < leastSendRate || sendRate > tickRate) {
            faults.add("sendRate", "is " + sendRate, "Give %d to %d, the tick rate".formatted(leastSendRate, tickRate));
        }
        if (seats < 1) faults.add("seats", "is " + seats, "Give 1 or more");
        budget.check(faults, sendRate);
        limits.check(faults);
        seating.check(faults, admission != null);
        if (maxInstances < 1) faults.add("maxInstances", "is " + maxInstances, "Give 1 or more");
        if (grace.isNegative() || grace.compareTo(MAX_GRACE) > 0)
            faults.add("grace", "is " + grace, "Give 0 to 7 days");
        if (maxRewind.isNegative() || maxRewind.compareTo(MAX_REWIND) > 0) {
            faults.add("maxRewind", "is " + maxRewind, "Give 0 to 2 s");
        }
        if (!(viewRadius > 0)) faults.add("The view's radius", "is " + viewRadius, "Give more than 0");
        if (regionWidth != null && !(regionWidth > 0 && Double.isFinite(regionWidth))) {
            faults.add("The client region's maxDiagonal", "is " + regionWidth, "Give a finite number above 0");
        }
        for (String kind : kinds) {
            if (kind.isEmpty() || kind.getBytes(UTF_8).length > MAX_KIND_BYTES) {
                faults.add(
                        "The kind \"" + kind + "\"",
                        "doesn't fit a hello",
                        "Give 1 to %d bytes".formatted(MAX_KIND_BYTES));
            }
        }
    }
}
