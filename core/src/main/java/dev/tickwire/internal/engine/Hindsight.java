package dev.tickwire.internal.engine;

import static java.util.Objects.requireNonNull;

import dev.tickwire.Entity;
import dev.tickwire.Past;
import dev.tickwire.internal.model.Types;
import dev.tickwire.internal.replication.Discs;
import dev.tickwire.internal.replication.History;
import dev.tickwire.internal.replication.Replica;
import dev.tickwire.math.Vec3;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The {@link Past} of one command. */
final class Hindsight implements Past {
    private final History history;
    private final EntityWorld world;
    private final Types types;
    private final Clock clock;
    private final Replica sender;
    private final long madeTick;
    private final double tick;

    Hindsight(History history, EntityWorld world, Types types, Clock clock, Replica sender, double claimedTick) {
        this.sender = sender;
        this.history = history;
        this.world = world;
        this.types = types;
        this.clock = clock;
        madeTick = clock.tick();
        tick = history.bound(claimedTick, madeTick);
    }

    @Override
    public double tick() {
        return tick;
    }

    @Override
    public @Nullable Vec3 positionOf(Entity entity) {
        requireSameTick();
        types.positionOf(entity);
        return find(world.replicaOf(entity));
    }

    @Override
    public <T> List<T> near(Class<T> type, double x, double y, double radius) {
        requireSameTick();
        types.requirePosition(type);
        List<T> near = new ArrayList<>();
        for (T each : world.all(type)) {
            Replica replica = requireNonNull(world.replicaOf((Entity) each));
            Vec3 at = find(replica);
            if (at != null
                    && Discs.reaches(at.x() - x, at.y() - y, world.questions().extentOf(replica), radius))
                near.add(each);
        }
        return near;
    }

    private @Nullable Vec3 find(@Nullable Replica replica) {
        return replica == null || !world.questions().sees(sender, replica) ? null : history.positionOf(replica, tick);
    }

    private void requireSameTick() {
        clock.requireOwnThread();
        if (clock.tick() != madeTick) {
            throw new IllegalStateException(
                    "A Past is good only in the tick of its command. Ask it there, and keep the answers.");
        }
    }
}
