package dev.tickwire.internal.engine;

import static java.util.Objects.requireNonNull;

import dev.tickwire.Events;
import dev.tickwire.Player;
import dev.tickwire.internal.model.ObjectModel;
import dev.tickwire.internal.replication.Outbox;
import dev.tickwire.internal.replication.Parcel;

/** Checks a game's calls to send events, and hands them to the outbox. */
final class GameEvents implements Events {
    private static final int MAX_PARCEL_BYTES = 64 * 1024;

    private final Outbox outbox;
    private final ObjectModel player;
    private final Clock clock;

    GameEvents(Outbox outbox, ObjectModel player, Clock clock) {
        this.outbox = outbox;
        this.player = player;
        this.clock = clock;
    }

    @Override
    public void toAll(Record event) {
        clock.requireOwnThread();
        outbox.toAll(event);
    }

    @Override
    public void to(Player player, Record event) {
        clock.requireOwnThread();
        outbox.to(requireNonNull(player, "player"), event);
    }

    @Override
    public void near(double x, double y, double radius, Record event) {
        clock.requireOwnThread();
        if (player.position() == null) {
            throw new IllegalStateException(
                    player.type().getSimpleName()
                            + " has no position, so no player is near anything. Mark two fields @Sync(as = X) and @Sync(as = Y).");
        }
        outbox.near(x, y, radius, event);
    }

    @Override
    public void bytesTo(Player player, int type, byte[] bytes) {
        outbox.send(requireNonNull(player, "player"), parcel(type, bytes));
    }

    @Override
    public void bytesToAll(int type, byte[] bytes) {
        outbox.send(null, parcel(type, bytes));
    }

    private Parcel parcel(int type, byte[] bytes) {
        clock.requireOwnThread();
        if (type < 0 || bytes.length > MAX_PARCEL_BYTES) {
            throw new IllegalArgumentException(
                    "Can't send %d bytes of type %d. Give up to %d bytes, and a type of 0 or more."
                            .formatted(bytes.length, type, MAX_PARCEL_BYTES));
        }
        return new Parcel(type, bytes.clone());
    }
}
