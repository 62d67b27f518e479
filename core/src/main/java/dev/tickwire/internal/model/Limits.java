package dev.tickwire.internal.model;

import dev.tickwire.internal.wire.Schema;
import java.time.Duration;

/**
 * What one game bears from each client and in each instance.
 *
 * @param helloBytes raised to fit the largest legal hello, as {@code messageBytes} is for the largest legal command
 */
public record Limits(
        int helloBytes,
        int messageBytes,
        int commandsPerSecond,
        int objects,
        int appearingBytes,
        int waitingEvents,
        Duration stall) {
    public static final int MAX_OBJECTS = 1_000_000;

    /** The caps of nested lists multiply, past what an array holds. */
    public static final int GREATEST_BYTES = 1 << 30;

    private static final int MEBIBYTE = 1 << 20;

    public int commandBurst() {
        return Math.max(Schema.MAX_COMMANDS_AHEAD, commandsPerSecond);
    }

    /** Returns a limit on a message's size, raised so that the largest legal one is within it. */
    public static int fitting(int limitBytes, double largestLegalBytes) {
        return (int) Math.min(GREATEST_BYTES, Math.max(limitBytes, largestLegalBytes));
    }

    void check(Faults faults) {
        require(faults, "maxHelloBytes", helloBytes, 256, MEBIBYTE);
        require(faults, "maxMessageBytes", messageBytes, 256, MEBIBYTE);
        require(faults, "commandsPerSecond", commandsPerSecond, 1, 100_000);
        require(faults, "maxObjects", objects, 1, MAX_OBJECTS);
        // A catalog frame starts afresh once it is over a mebibyte.
        require(faults, "maxAppearingBytes", appearingBytes, 256, MEBIBYTE / 2);
        require(faults, "maxWaitingEvents", waitingEvents, 1, 65_536);
        if (stall.compareTo(Duration.ofSeconds(1)) < 0 || stall.compareTo(Duration.ofDays(1)) > 0) {
            faults.add("stallDeadline", "is " + stall, "Give from a second to a day");
        }
    }

    private static void require(Faults faults, String setting, int value, int least, int most) {
        if (value < least || value > most) faults.add(setting, "is " + value, "Give %d to %d".formatted(least, most));
    }
}
