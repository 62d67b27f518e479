package dev.tickwire.internal.replication;

/** One viewer's way out, with counts of what it has been sent and has missed. */
public final class Traffic implements FrameSink {
    private final FrameSink sink;
    private final Vitals vitals;
    private long bytes;
    long skippedFrames;
    long droppedCommands;

    Traffic(FrameSink sink, Vitals vitals) {
        this.sink = sink;
        this.vitals = vitals;
    }

    @Override
    public boolean isReady() {
        return sink.isReady();
    }

    @Override
    public void send(byte[] message, int length) {
        bytes += length;
        vitals.bytes += length;
        vitals.updates++;
        sink.send(message, length);
    }

    public long bytes() {
        return bytes;
    }

    public long skippedFrames() {
        return skippedFrames;
    }

    public long droppedCommands() {
        return droppedCommands;
    }
}
