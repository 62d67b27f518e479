package dev.tickwire.internal.engine;

import static java.util.Objects.requireNonNull;

import dev.tickwire.Events;
import dev.tickwire.Player;
import dev.tickwire.internal.model.ObjectModel;
import dev.tickwire.internal.replication.Outbox;

/** Checks a game's calls to send events, and hands them to the outbox. */
final class GameEvents implements Events {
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
}
