package dev.tickwire.internal.session;

import dev.tickwire.internal.engine.Parting;

/** The receiver of one socket's messages. It is called on that socket's event loop. */
public interface Session {
    /** Returns the size that the next message may have. */
    int maxMessageBytes();

    /**
     * Takes a whole binary message.
     *
     * @throws ProtocolException to close the socket
     */
    void onMessage(byte[] message);

    /** Runs once, and no message follows it. */
    void onEnd(Parting parting);
}
