package dev.tickwire.internal.cli;

import java.math.BigDecimal;
import java.time.Duration;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine.TypeConversionException;

/** Reads and spells quantities, alike in every locale. */
final class Units {
    private static final Pattern DURATION = Pattern.compile("(\\d{1,6}(?:\\.\\d+)?) ?(ms|s|m|h|)");

    private Units() {}

    static Duration parseDuration(String text) {
        Matcher parts = DURATION.matcher(text);
        if (!parts.matches()) {
            throw new TypeConversionException("'%s' is not a time, such as 500ms, 30s, 5m or 1h".formatted(text));
        }
        long unitMillis = switch (parts.group(2)) {
            case "ms" -> 1;
            case "m" -> 60_000;
            case "h" -> 3_600_000;
            default -> 1000;
        };
        return Duration.ofMillis(Math.round(Double.parseDouble(parts.group(1)) * unitMillis));
    }

    static String word(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }

    static String plain(double number) {
        return BigDecimal.valueOf(number).stripTrailingZeros().toPlainString();
    }

    static String grouped(double number) {
        return String.format(Locale.ROOT, "%,.0f", number);
    }

    static String tenths(double number) {
        return String.format(Locale.ROOT, "%,.1f", number);
    }

    static String count(long number, String thing) {
        return grouped((double) number) + " " + thing + (number == 1 ? "" : "s");
    }

    static String bytes(double bytes) {
        if (bytes < 1e3) return grouped(bytes) + " B";
        return bytes < 1e6 ? tenths(bytes / 1e3) + " kB" : tenths(bytes / 1e6) + " MB";
    }
}
