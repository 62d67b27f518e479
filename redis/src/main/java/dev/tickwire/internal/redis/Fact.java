package dev.tickwire.internal.redis;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Something that a node says under a key.
 *
 * @param sinceMs by its own wall clock, which only ever decides which of two is older
 * @param onLost null unless just one node may say it. It is run if another turns out to.
 */
record Fact(long sinceMs, String detail, @Nullable Runnable onLost) {
    static final int TIME_LENGTH = 13;

    static Fact plain(long sinceMs, String detail) {
        return new Fact(sinceMs, detail, null);
    }

    static Fact exclusive(Runnable onLost) {
        return new Fact(System.currentTimeMillis(), "", onLost);
    }

    String value() {
        return String.format(Locale.ROOT, "%013d", sinceMs) + detail;
    }
}
