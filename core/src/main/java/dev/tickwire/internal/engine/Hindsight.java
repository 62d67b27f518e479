package dev.tickwire.internal.engine;

import dev.tickwire.Entity;
import dev.tickwire.Past;
import dev.tickwire.internal.model.Types;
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
    private final long madeTick;
    private final double tick;

    Hindsight(History history, EntityWorld world, Types types, Clock clock, double claimedTick) {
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
        return find(entity);
    }

    @Override
    public <T> List<T> near(Class<T> type, double x, double y, double radius) {
        requireSameTick();
        types.requirePosition(type);
        List<T> near = new ArrayList<>();
        for (T each : world.all(type)) {
            Vec3 at = find((Entity) each);
            if (at == null) continue;
            double dx = at.x() - x;
            double dy = at.y() - y;
            if (Math.sqrt(dx * dx + dy * dy) <= radius) near.add(each);
        }
        return near;
    }

    private @Nullable Vec3 find(Entity entity) {
        Replica replica = world.replicaOf(entity);
        return replica == null ? null : history.positionOf(replica, tick);
    }

    private void requireSameTick() {
        clock.requireOwnThread();
        if (clock.tick() != madeTick) {
            throw new IllegalStateException(
                    "A Past is good only in the tick of its command. Ask it there, and keep the answers.");
        }
    }
}
