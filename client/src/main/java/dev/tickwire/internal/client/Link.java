package dev.tickwire.internal.client;

/** What carries a session's messages: a WebSocket, a TCP socket, or a test's own calls. Its text names where it leads. */
public interface Link {
    /** Starts to connect. From then on the link calls {@link Session#receive} in order, and {@link Session#end}. */
    void open(Session session, byte[] hello);

    /** Sends a message after those before it. It neither blocks nor calls the session, whose lock is held. */
    void send(byte[] message);

    /** Closes after what was sent. It is called once, however the session ended, and perhaps with no open. */
    void close(int code);

    /** Waits briefly for the close to be written, so that a program may exit. */
    default void awaitClose() {}
}
