package dev.tickwire.internal.engine;

import dev.tickwire.internal.replication.Questions;
import dev.tickwire.internal.replication.Replica;
import java.util.AbstractCollection;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Spliterator;
import java.util.Spliterators;
import org.jspecify.annotations.Nullable;

/**
 * The objects of one class, oldest first. A destroyed one stays in the array until it is worth copying the rest to a new
 * one. So an iterator, which keeps the array that it began with, is never upset by a spawn or a destroy.
 */
final class Population<T> extends AbstractCollection<T> {
    private static final int MIN_CAPACITY = 16;

    private final Class<T> type;
    private final Clock clock;
    private final Questions questions;
    private Replica[] members = new Replica[MIN_CAPACITY];
    private int end;
    private int alive;
    private @Nullable Neighbourhood neighbourhood;

    Population(Class<T> type, Clock clock, Questions questions) {
        this.questions = questions;
        this.type = type;
        this.clock = clock;
    }

    /** Takes in an object that has been spawned, if it is of this class. */
    void spawned(Replica replica) {
        if (!type.isInstance(replica.source())) return;
        if (end == members.length) compact();
        members[end++] = replica;
        alive++;
        if (neighbourhood != null) neighbourhood.spawned(replica, clock.stage());
    }

    void destroyed(Replica replica) {
        if (!type.isInstance(replica.source())) return;
        alive--;
        if (end - alive > alive + MIN_CAPACITY) compact();
    }

    /** Gives another population the objects that were spawned before it was asked for. */
    void introduceTo(Population<?> other) {
        for (int i = 0; i < end; i++) {
            if (!members[i].isRemoved()) other.spawned(members[i]);
        }
    }

    boolean hasBeenSearched() {
        return neighbourhood != null;
    }

    List<T> near(double x, double y, double radius) {
        if (neighbourhood == null) neighbourhood = new Neighbourhood(clock, questions);
        neighbourhood.indexOnce(clock.stage(), members, end, radius);
        return neighbourhood.find(type, x, y, radius);
    }

    @Override
    public int size() {
        return alive;
    }

    @Override
    public Iterator<T> iterator() {
        clock.requireOwnThread();
        Replica[] walked = members;
        int walkEnd = end;
        return new Iterator<>() {
            private int next;

            @Override
            public boolean hasNext() {
                while (next < walkEnd && walked[next].isRemoved()) next++;
                return next < walkEnd;
            }

            @Override
            public T next() {
                if (!hasNext()) throw new NoSuchElementException();
                return type.cast(walked[next++].source());
            }

            @Override
            public void remove() {
                throw new UnsupportedOperationException("This collection can't be changed directly. Call destroy().");
            }
        };
    }

    /** A stream may destroy as it goes, so it can't be promised a size. */
    @Override
    public Spliterator<T> spliterator() {
        return Spliterators.spliteratorUnknownSize(iterator(), Spliterator.ORDERED | Spliterator.NONNULL);
    }

    private void compact() {
        Replica[] kept = new Replica[Math.max(MIN_CAPACITY, alive * 2)];
        int count = 0;
        for (int i = 0; i < end; i++) {
            if (!members[i].isRemoved()) kept[count++] = members[i];
        }
        members = kept;
        end = count;
    }
}
