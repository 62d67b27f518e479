package dev.tickwire.internal.client;

import dev.tickwire.client.Outcome;

/** The end of a command. */
record Result(Status status, int code, String reason) implements Outcome {
    @Override
    public String toString() {
        return reason.isEmpty() ? status.name() : status + ": " + reason;
    }
}
