package dev.tickwire;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Why an instance ended. */
public final class Disposal {
    /** The ways to end. A later release may add more. */
    public enum Reason {
        /** The last player left, or nobody came to an instance that a backend created. */
        EMPTY,
        /** The game called {@link Instance#end}, or a backend {@link InstanceHandle#end}. */
        ENDED,
        /** {@code onCreate}, {@code onTick}, a timer or a task threw. */
        FAILED,
        /** The server is stopping. */
        SHUTDOWN,
        /** Its node was out of touch for longer than its lease, and another has opened a room of the same name. */
        ROOM_LOST
    }

    private final Reason reason;
    private final String message;
    private final @Nullable Object result;

    Disposal(Reason reason, String message, @Nullable Object result) {
        this.reason = reason;
        this.message = message;
        this.result = result;
    }

    /** Returns what its clients were told. */
    public String message() {
        return message;
    }

    /**
     * Returns what the game gave to {@link Instance#end(String, Object)}.
     *
     * @throws ClassCastException if that is of another type
     */
    public <T> Optional<T> result(Class<T> type) {
        return Optional.ofNullable(result).map(type::cast);
    }

    /** Returns why. */
    public Reason reason() {
        return reason;
    }

    @Override
    public String toString() {
        return reason + ": " + message;
    }
}
