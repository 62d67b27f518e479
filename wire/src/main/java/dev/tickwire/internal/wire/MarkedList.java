package dev.tickwire.internal.wire;

import java.util.AbstractList;
import java.util.List;

/**
 * The plain value of a map or a nullable value: the list that the wire has, and what that stands for. So plain values
 * hold no nulls, and a {@code Map} among them is always a record.
 */
public final class MarkedList extends AbstractList<Object> {
    private final Holds holds;
    private final List<Object> items;

    MarkedList(Holds holds, List<Object> items) {
        this.holds = holds;
        this.items = items;
    }

    public Holds holds() {
        return holds;
    }

    @Override
    public Object get(int index) {
        return items.get(index);
    }

    @Override
    public int size() {
        return items.size();
    }
}
