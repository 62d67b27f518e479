package dev.tickwire.internal.client;

import dev.tickwire.client.Closing;

/** The end of a session. */
record Ending(int code, String reason) implements Closing, Protocol.News {
    @Override
    public String toString() {
        return reason.isEmpty() ? Integer.toString(code) : code + ": " + reason;
    }
}
