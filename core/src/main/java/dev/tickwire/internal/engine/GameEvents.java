package dev.tickwire.internal.engine;

import static java.util.Objects.requireNonNull;

import dev.tickwire.Entity;
import dev.tickwire.Events;
import dev.tickwire.Player;
import dev.tickwire.internal.model.ObjectModel;
import dev.tickwire.internal.replication.Outbox;
import dev.tickwire.internal.replication.Parcel;
import dev.tickwire.internal.replication.Replica;

/** Checks a game's calls to send events, and hands them to the outbox. */
final class GameEvents implements Events {
    private static final int MAX_PARCEL_BYTES = 64 * 1024;

    private final Outbox outbox;
    private final ObjectModel player;
    private final EntityWorld world;

    GameEvents(Outbox outbox, ObjectModel player, EntityWorld world) {
        this.outbox = outbox;
        this.player = player;
        this.world = world;
    }

    @Override
    public void toAll(Record event) {
        world.requireMayAct("events()");
        outbox.toAll(event);
    }

    @Override
    public void to(Player player, Record event) {
        world.requireMayAct("events()");
        outbox.to(requireNonNull(player, "player"), event);
    }

    @Override
    public void near(double x, double y, double radius, Record event) {
        world.requireMayAct("events()");
        if (player.position() == null) {
            throw new IllegalStateException(
                    player.type().getSimpleName()
                            + " has no position, so no player is near anything. Mark two fields @Sync(as = X) and @Sync(as = Y).");
        }
        outbox.near(x, y, radius, event);
    }

    @Override
    public void toViewers(Entity entity, Record event) {
        world.requireMayAct("events()");
        Replica living = world.replicaOf(requireNonNull(entity, "entity"));
        outbox.toViewers(() -> living != null ? living : world.latestReplicaOf(entity), event);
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
        world.requireMayAct("events()");
        if (type < 0 || bytes.length > MAX_PARCEL_BYTES) {
            throw new IllegalArgumentException(
                    "Can't send %d bytes of type %d. Give up to %d bytes, and a type of 0 or more."
                            .formatted(bytes.length, type, MAX_PARCEL_BYTES));
        }
        return new Parcel(type, bytes.clone());
    }
}
