package dev.tickwire.client;

/** Why a client ended. Only Tickwire implements this, and a later release may add methods. */
public interface Closing {
    /** Returns the close code: the server's, or the client's own if it ended the connection or lost it. */
    int code();

    /** Returns the cause in words, which may be empty. */
    String reason();
}
