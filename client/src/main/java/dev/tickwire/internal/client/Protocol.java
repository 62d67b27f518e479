package dev.tickwire.internal.client;

import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * One wire, for one session, across all of its links. It has no socket, thread or clock. The getters, {@link #command}
 * and {@link #region} may be called from any thread, and the rest under the session's lock.
 */
public interface Protocol {
    /** A bound on any message, whatever a server says that its limit is. */
    int MAX_MESSAGE_BYTES = 64 << 20;

    /** What a message told. */
    sealed interface News permits Update, Ending {}

    /** Returns null while the game is still unknown. */
    @Nullable
    Outline outline();

    long instanceId();

    Optional<Duration> rtt();

    int maxTokenBytes();

    /**
     * Takes the join fields, and makes the seat's secret if the client is to resume.
     *
     * @throws IllegalArgumentException if the fields can't travel
     */
    void prepare(Map<String, ?> join, boolean resumes, RandomGenerator random);

    /** Tells whether another link is safe. It isn't if the client has a seat, and no way to name it. */
    boolean canTryAgain();

    /** Forgets the last link, and returns the request for the next. */
    Link.Request begin(Address address, Destination destination, String token);

    /**
     * Returns the protocol for a new session that knows nothing but how to claim this one's seat, as a reloaded page
     * does. This one must have brought state.
     */
    Protocol heir();

    /**
     * Takes the server's next message, and returns null if the user has nothing to learn from it yet.
     *
     * @throws ProtocolException after which the session ends
     */
    @Nullable
    News receive(byte[] message, long nowMillis);

    /** Checks a command now. The session asks for the bytes under its lock, each time that they are to go. */
    Supplier<byte[]> command(String name, Map<String, ?> params);

    /** Does what {@link #command} does, for the one that asks to see a rectangle. */
    Supplier<byte[]> region(double minX, double minY, double maxX, double maxY);

    /** Returns the size that the server's next message may have. */
    default int maxMessageBytes() {
        return MAX_MESSAGE_BYTES;
    }

    /** Sends a ping if one is due, and returns the time at which the next is. */
    default long keepAlive(long nowMillis, Consumer<byte[]> sink) {
        return Long.MAX_VALUE;
    }

    /** Sends the last message of a link that the client ends, if the wire has one. */
    default void sayGoodbye(int code, Consumer<byte[]> sink) {}
}
