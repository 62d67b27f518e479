package dev.tickwire.internal.engine;

import dev.tickwire.internal.model.Area;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An instance at one moment, as the dashboard shows it. {@code web/src/dashboard/replies.ts} describes each part. */
public record Snapshot(
        long nowMs,
        Summary summary,
        long tick,
        double medianTickMs,
        double p99TickMs,
        long bytes,
        long skippedUpdates,
        List<SeatLine> seats,
        @Nullable Area bounds,
        int objectCount,
        List<Marker> objects,
        @Nullable Selected selected,
        @Nullable Circle view) {

    public record Summary(
            long id,
            @Nullable String room,
            @Nullable String pool,
            int players,
            int seats,
            int spectators,
            boolean isLocked) {
        /** Any thread may call this. */
        public static Summary of(Charter charter, Occupancy.Count count) {
            return new Summary(
                    charter.id(),
                    charter.room(),
                    charter.pool(),
                    count.players(),
                    count.seats(),
                    count.spectators(),
                    count.isLocked());
        }
    }

    public record SeatLine(
            long key,
            @Nullable String label,
            @Nullable String identity,
            String wire,
            boolean isSpectator,
            boolean isConnected,
            double rttMs,
            long bytes,
            long skippedUpdates,
            int heldObjects) {}

    public record Marker(
            long key,
            String type,
            @Nullable String label,
            @Nullable Double x,
            @Nullable Double y) {}

    public record Selected(long key, String type, Map<String, @Nullable Object> fields) {}

    public record Circle(double x, double y, double radius) {}
}
