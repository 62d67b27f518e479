package dev.tickwire.acceptance.crosslanguage;

import dev.tickwire.internal.engine.Link;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;

/** A link that keeps what it is sent, and has room when the test says so. */
final class RecordingLink implements Link {
    final Deque<byte[]> messages = new ArrayDeque<>();
    boolean ready = true;
    String closing;

    @Override
    public boolean isReady() {
        return ready;
    }

    @Override
    public void send(byte[] bytes, int length) {
        messages.add(Arrays.copyOf(bytes, length));
    }

    @Override
    public void close(int code, String reason) {
        closing = code + " " + reason;
    }

    @Override
    public Duration rtt() {
        return Duration.ZERO;
    }
}
