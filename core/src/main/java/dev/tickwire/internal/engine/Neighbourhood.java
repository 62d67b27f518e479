package dev.tickwire.internal.engine;

import static java.util.Objects.requireNonNull;

import dev.tickwire.World;
import dev.tickwire.internal.model.Ints;
import dev.tickwire.internal.replication.Discs;
import dev.tickwire.internal.replication.Grid;
import dev.tickwire.internal.replication.Questions;
import dev.tickwire.internal.replication.Replica;
import java.util.ArrayList;
import java.util.List;

/** Answers one population's {@link World#near} queries, from a grid that is filled at the first of them in a stage. */
final class Neighbourhood {
    /** About how many points could be looked at in the time that it takes to sort one into the grid. */
    private static final int SORTING_COST = 8;

    private final Clock clock;
    private final Questions questions;
    private final Grid grid = new Grid();
    private final Discs discs = new Discs();
    private final Ints found = new Ints();

    /** The grid's keys are places in this list. Those from {@link #indexedCount} on were spawned since it was sorted. */
    private final List<Replica> placed = new ArrayList<>();

    private int indexedCount;
    private long filledStage = -1;
    private long lookedAtInVain;

    Neighbourhood(Clock clock, Questions questions) {
        this.questions = questions;
        this.clock = clock;
    }

    void spawned(Replica replica, long stage) {
        if (stage == filledStage && replica.model().position() != null) placed.add(replica);
    }

    void indexOnce(long stage, Replica[] members, int end, double typicalRadius) {
        if (stage == filledStage) return;
        filledStage = stage;
        placed.clear();
        grid.clear();
        discs.clear();
        indexedCount = 0;
        for (int i = 0; i < end; i++) {
            if (!members[i].isRemoved()) spawned(members[i], stage);
        }
        sort(typicalRadius);
    }

    <T> List<T> find(Class<T> type, double x, double y, double radius) {
        // Many spawns, or cells that were sized for quite another radius, would make a loop of queries quadratic.
        if (lookedAtInVain > SORTING_COST * (placed.size() + 64L)) sort(radius);
        found.clear();
        int lookedAt =
                grid.collect(x, y, radius, found) + discs.collect(x, y, radius, found) + placed.size() - indexedCount;
        for (int i = indexedCount; i < placed.size(); i++) {
            Replica late = placed.get(i);
            if (Discs.reaches(x(late) - x, y(late) - y, questions.extentOf(late), radius)) found.add(i);
        }
        lookedAtInVain += lookedAt - found.size();
        List<T> near = new ArrayList<>(found.size());
        for (int i = 0; i < found.size(); i++) {
            Replica replica = placed.get(found.get(i));
            if (!replica.isRemoved()) near.add(type.cast(replica.source()));
        }
        return near;
    }

    private void sort(double typicalRadius) {
        for (; indexedCount < placed.size(); indexedCount++) {
            Replica replica = placed.get(indexedCount);
            double extent = questions.extentOf(replica);
            if (extent > 0) discs.add(indexedCount, x(replica), y(replica), extent);
            else grid.add(indexedCount, x(replica), y(replica));
        }
        grid.index(typicalRadius);
        discs.index(typicalRadius);
        lookedAtInVain = 0;
    }

    private double x(Replica replica) {
        return requireNonNull(replica.model().position()).x(replica.source(), clock.tick());
    }

    private double y(Replica replica) {
        return requireNonNull(replica.model().position()).y(replica.source(), clock.tick());
    }
}
