package dev.tickwire.internal.client;

import java.util.List;

/**
 * One connection: a WebSocket, a TCP socket, or a test's own calls. The session's lock is held while a link is opened,
 * sent to or closed, so none of those may block or call the listener.
 */
public interface Link {
    /** The subprotocol that says that a client follows a 4904. Offered first, it also selects the packed wire. */
    String TICKWIRE = "tickwire";

    /** Makes each of a session's links. */
    interface Opener {
        /** Starts to connect. The link sends the request's hello first. */
        Link open(Request request, Listener listener);
    }

    /**
     * What one attempt asks for.
     *
     * @param query such as {@code ?instance=7}, or empty
     * @param subprotocols for a WebSocket to offer, of which the server must pick the first
     */
    @SuppressWarnings("ArrayRecordComponent") // Requests are never compared.
    record Request(Address address, String query, List<String> subprotocols, byte[] hello) {
        /** Leaves out the token and the seat's secret, so that they reach no log. */
        @Override
        public String toString() {
            return address + query;
        }
    }

    /** What a link tells, in order. Whatever it tells after it has ended or been closed is ignored. */
    interface Listener {
        /** Returns the size that the server's next message may have. */
        int maxMessageBytes();

        void receive(byte[] message);

        /** The server closed the link, or it broke (1006). */
        void end(int code, String reason);

        /** The server sent something that can't be a message. */
        void refuse(int code, String reason);
    }

    /** Sends a message after those before it. */
    void send(byte[] message);

    /**
     * Closes after what was sent. It is called once, however the link ended. The code 4001 leaves the seat held, and any
     * other stands for 1000, which gives it up.
     */
    void close(int code);

    /** Waits briefly for the close to be written, so that a program may exit. No lock is held. */
    default void awaitClose() {}
}
