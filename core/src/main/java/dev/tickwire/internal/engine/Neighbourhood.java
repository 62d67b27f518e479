package dev.tickwire.internal.engine;

import dev.tickwire.World;
import dev.tickwire.internal.model.Ints;
import dev.tickwire.internal.model.ObjectModel;
import dev.tickwire.internal.replication.Grid;
import dev.tickwire.internal.replication.Replica;
import java.util.ArrayList;
import java.util.List;

/** Answers one population's {@link World#near} queries, from a grid that is filled at the first of them in a tick. */
final class Neighbourhood {
    private final Grid grid = new Grid();
    private final List<Replica> spawnedSince = new ArrayList<>();
    private final Ints found = new Ints();
    private Replica[] indexed = {};
    private long indexedTick = -1;

    void spawned(Replica replica, long tick) {
        if (tick == indexedTick) spawnedSince.add(replica);
    }

    void indexOnce(long tick, Replica[] members, int end, double typicalRadius) {
        if (tick == indexedTick) return;
        indexedTick = tick;
        indexed = members;
        spawnedSince.clear();
        grid.clear();
        for (int i = 0; i < end; i++) {
            ObjectModel.Position position = members[i].model().position();
            if (position == null || members[i].isRemoved()) continue;
            grid.add(i, position.x(members[i].source()), position.y(members[i].source()));
        }
        grid.index(typicalRadius);
    }

    <T> List<T> find(Class<T> type, double x, double y, double radius) {
        found.clear();
        grid.collect(x, y, radius, found);
        List<T> near = new ArrayList<>(found.size());
        for (int i = 0; i < found.size(); i++) {
            Replica replica = indexed[found.get(i)];
            if (!replica.isRemoved()) near.add(type.cast(replica.source()));
        }
        for (Replica replica : spawnedSince) {
            if (!replica.isRemoved() && isWithin(replica, x, y, radius)) near.add(type.cast(replica.source()));
        }
        return near;
    }

    private static boolean isWithin(Replica replica, double x, double y, double radius) {
        ObjectModel.Position position = replica.model().position();
        if (position == null || radius < 0) return false;
        double dx = position.x(replica.source()) - x;
        double dy = position.y(replica.source()) - y;
        return dx * dx + dy * dy <= radius * radius;
    }
}
