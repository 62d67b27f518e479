package dev.tickwire.internal.guard;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Lets a few lines of each kind into the log each minute, so that no client can fill it. Any thread may call it. */
public final class LogThrottle {
    private static final long WINDOW_NANOS = TimeUnit.MINUTES.toNanos(1);

    private final LongSupplier nanos;
    private final int linesPerWindow;
    private final Map<Object, Window> windows = new HashMap<>();

    private static final class Window {
        long startNanos;
        int lines;
        long muted;
    }

    public LogThrottle(LongSupplier nanos, int linesPerMinute) {
        this.nanos = nanos;
        linesPerWindow = linesPerMinute;
    }

    /** Returns a failure's kind: its class, and where it was thrown. */
    public static Object kindOf(Throwable failure) {
        return List.of(
                failure.getClass(), Stream.of(failure.getStackTrace()).limit(2).toList());
    }

    /**
     * Returns null if a line is to be left out, and otherwise its ending, which tells of any that were.
     *
     * @param kind one of a set that the code bounds, never anything that a client has sent
     */
    public synchronized @Nullable String admit(Object kind) {
        long nowNanos = nanos.getAsLong();
        Window window = windows.computeIfAbsent(kind, each -> new Window());
        if (window.lines == 0 || nowNanos - window.startNanos >= WINDOW_NANOS) {
            window.startNanos = nowNanos;
            window.lines = 0;
        }
        if (window.lines == linesPerWindow) {
            window.muted++;
            return null;
        }
        long muted = window.muted;
        window.muted = 0;
        String before = muted == 0 ? "" : " (" + muted + " more like it were not logged)";
        return ++window.lines == linesPerWindow ? before + " (no more like it for a minute)" : before;
    }
}
