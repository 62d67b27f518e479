package dev.tickwire.internal.engine;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.tickwire.Player;
import dev.tickwire.Seats;
import dev.tickwire.internal.model.Settings;
import dev.tickwire.internal.wire.CloseCode;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.json.JsonMapper;

/** Checks a game's calls about its seats, and hands them on. */
final class SeatControls implements Seats {
    private static final int MAX_METADATA_BYTES = 2048;

    private final Clock clock;
    private final Roster roster;
    private final Occupancy occupancy;
    private final Runnable onChange;
    private volatile @Nullable String metadata;

    SeatControls(Clock clock, Roster roster, Occupancy occupancy, Runnable onChange) {
        this.onChange = onChange;
        this.clock = clock;
        this.roster = roster;
        this.occupancy = occupancy;
    }

    /** Any thread may call this. It returns JSON. */
    @Nullable
    String metadata() {
        return metadata;
    }

    @Override
    public Duration rtt(Player player) {
        Seat seat = seatOf(player);
        return seat == null || seat.connection == null ? Duration.ZERO : seat.connection.link.rtt();
    }

    @Override
    public boolean isConnected(Player player) {
        Seat seat = seatOf(player);
        return seat != null && seat.connection != null;
    }

    @Override
    public void kick(Player player, int code, String reason) {
        Seat seat = seatOf(player);
        if (!CloseCode.isOfGame(code)) {
            throw new IllegalArgumentException("The close code %d is not one of a game's own. Give %d to %d."
                    .formatted(code, CloseCode.FIRST_OF_GAME, CloseCode.LAST_OF_GAME));
        }
        requireNonNull(reason, "reason");
        if (seat != null) roster.kick(seat, code, reason);
    }

    @Override
    public void setGrace(Player player, Duration grace) {
        clock.requireOwnThread();
        if (grace.isNegative() || grace.compareTo(Settings.MAX_GRACE) > 0) {
            throw new IllegalArgumentException("A seat's grace is %s. Give 0 to 7 days.".formatted(grace));
        }
        roster.setGrace(player, clock.ticksIn(grace));
    }

    @Override
    public boolean isSpectator(Player player) {
        clock.requireOwnThread();
        return roster.isSpectator(player);
    }

    @Override
    public int spectatorCount() {
        clock.requireOwnThread();
        return roster.spectatorCount();
    }

    @Override
    public void lock() {
        ownOccupancy().setLocked(true);
    }

    @Override
    public void unlock() {
        ownOccupancy().setLocked(false);
    }

    @Override
    public boolean isLocked() {
        return ownOccupancy().count().isLocked();
    }

    @Override
    public void resize(int count) {
        if (count < 1)
            throw new IllegalArgumentException("An instance can't have %d seats. Give 1 or more.".formatted(count));
        ownOccupancy().resize(count);
    }

    @Override
    public void setMetadata(Record described) {
        clock.requireOwnThread();
        byte[] json = JsonMapper.shared().writeValueAsBytes(requireNonNull(described, "metadata"));
        if (json.length > MAX_METADATA_BYTES) {
            throw new IllegalArgumentException("This %s is %d bytes of JSON. Keep an instance's metadata within %d."
                    .formatted(described.getClass().getSimpleName(), json.length, MAX_METADATA_BYTES));
        }
        metadata = new String(json, UTF_8);
        onChange.run();
    }

    private Occupancy ownOccupancy() {
        clock.requireOwnThread();
        return occupancy;
    }

    private @Nullable Seat seatOf(Player player) {
        clock.requireOwnThread();
        return roster.seatOf(player);
    }
}
