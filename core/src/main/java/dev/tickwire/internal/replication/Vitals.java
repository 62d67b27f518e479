package dev.tickwire.internal.replication;

/** What an instance can tell of itself, apart from its game's state. */
public final class Vitals {
    private final long instanceId;
    private final Pace pace;
    int viewers;
    long bytes;
    boolean hasSecrets;

    Vitals(long instanceId, Pace pace) {
        this.instanceId = instanceId;
        this.pace = pace;
    }

    public long instanceId() {
        return instanceId;
    }

    public Pace pace() {
        return pace;
    }

    public int viewers() {
        return viewers;
    }

    /** Tells whether the game declares any, or has sent something to one player alone. */
    public boolean hasSecrets() {
        return hasSecrets;
    }

    /** Returns how many it has sent, on every wire. */
    public long bytes() {
        return bytes;
    }
}
