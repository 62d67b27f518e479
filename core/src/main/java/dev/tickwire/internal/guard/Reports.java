package dev.tickwire.internal.guard;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Where all of one game's instances and sessions tell of failures and limits. Any thread may call it. */
public final class Reports {
    private static final Logger LOG = LoggerFactory.getLogger(Reports.class);
    private static final int LINES_PER_MINUTE = 5;

    /** Anything shorter is no secret, and would be found in the names of methods. */
    private static final int LEAST_SECRET_LENGTH = 8;

    public final Counts counts = new Counts();

    private final LogThrottle throttle;
    private final Consumer<Throwable> onFailure;
    private final Consumer<Limit> onLimit;

    /** @param onFailure is told of every exception from the game's code, logged or not */
    public Reports(LongSupplier nanos, Consumer<Throwable> onFailure, Consumer<Limit> onLimit) {
        throttle = new LogThrottle(nanos, LINES_PER_MINUTE);
        this.onFailure = onFailure;
        this.onLimit = onLimit;
    }

    /** Makes one for an instance that stands alone. */
    public static Reports toLogOnly() {
        return new Reports(() -> 0, failure -> {}, limit -> {});
    }

    public void limit(Limit limit) {
        onLimit.accept(limit);
    }

    public void failure(String what, Throwable failure) {
        failure(what, failure, "");
    }

    /** Tells of a failure in code that was handed a token, which an exception's message may quote. */
    public void failure(String what, Throwable failure, String token) {
        log(what, failure, token);
        onFailure.accept(failure);
    }

    /** Tells of a failure that has a defined outcome. */
    public void mishap(String what, Throwable failure) {
        log(what, failure, "");
    }

    /** Never throws. Printing runs the game's code too, and the caller's thread has other instances to get on with. */
    private void log(String what, Throwable failure, String token) {
        try {
            print(what, failure, token);
        } catch (Throwable e) {
            LOG.error(
                    "{}: a {}, whose printing threw a {}",
                    what,
                    failure.getClass().getName(),
                    e.getClass().getName());
        }
    }

    private void print(String what, Throwable failure, String token) {
        counts.failures.increment();
        String ending = throttle.admit(LogThrottle.kindOf(failure));
        if (ending == null) return;
        String trace = token.length() < LEAST_SECRET_LENGTH ? "" : traceOf(failure);
        if (!trace.isEmpty() && trace.contains(token))
            LOG.error("{}{}: {}", what, ending, trace.replace(token, "[token]"));
        else LOG.error("{}{}", what, ending, failure);
    }

    private static String traceOf(Throwable failure) {
        StringWriter trace = new StringWriter();
        failure.printStackTrace(new PrintWriter(trace));
        return trace.toString();
    }
}
