package dev.tickwire.internal.replication;

/** Where one viewer's messages go. */
public interface FrameSink {
    /** Tells whether the viewer has room for an update. One that has none is skipped, and nothing is queued for it. */
    boolean isReady();

    /** Takes one message. The buffer is reused, so copy it before returning. */
    void send(byte[] bytes, int length);
}
