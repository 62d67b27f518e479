package dev.tickwire.internal.client;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One wire, for one session. It has no socket or thread. The session's lock is held for each call that takes a message
 * or a sink; any other may come from any thread.
 */
public interface Protocol {
    /** A bound on any message, whatever a server says that its limit is. */
    int MAX_MESSAGE_BYTES = 64 << 20;

    /** What a message told. */
    sealed interface News permits Update, Ending {}

    /** Returns what a WebSocket offers. The server must pick the first, if there is one. */
    List<String> subprotocols();

    /** Returns null while the game is still unknown. */
    @Nullable
    Outline outline();

    long instanceId();

    Optional<Duration> rtt();

    byte[] hello(Map<String, ?> join);

    /**
     * Takes the server's next message, and returns null if the user has nothing to learn from it yet.
     *
     * @throws ProtocolException after which the session ends
     */
    @Nullable
    News receive(byte[] message);

    /** Checks a command now. The session asks for the bytes once, under its lock, when it is their turn to go. */
    Supplier<byte[]> command(String name, Map<String, ?> params);

    /** Does what {@link #command} does, for the one that asks to see a rectangle. */
    Supplier<byte[]> region(double minX, double minY, double maxX, double maxY);

    /** Returns the size that the server's next message may have. */
    default int maxMessageBytes() {
        return MAX_MESSAGE_BYTES;
    }

    /** Sends a ping if one is due, and returns the milliseconds until it should be called again. */
    default long keepAlive(Consumer<byte[]> sink) {
        return Long.MAX_VALUE;
    }

    /** Sends the last message of a session that the client ends, if the wire has one. */
    default void sayGoodbye(int code, Consumer<byte[]> sink) {}
}
