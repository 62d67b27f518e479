package dev.tickwire.internal.model;

import java.util.Arrays;

/** A list of ints that is cleared and refilled without allocating. */
public final class Ints {
    private int[] items = new int[16];
    private int size;

    public void add(int item) {
        if (size == items.length) reserve(1);
        items[size++] = item;
    }

    public void addAll(Ints more) {
        System.arraycopy(more.items, 0, reserve(more.size), size, more.size);
        size += more.size;
    }

    public void addAll(int[] more) {
        System.arraycopy(more, 0, reserve(more.length), size, more.length);
        size += more.length;
    }

    /** Removes the items at some indices, which ascend. */
    public void removeAt(Ints indices) {
        for (int i = 0; i < indices.size; i++) {
            int from = indices.items[i] + 1;
            int to = i + 1 < indices.size ? indices.items[i + 1] : size;
            System.arraycopy(items, from, items, from - i - 1, to - from);
        }
        size -= indices.size;
    }

    public void sort() {
        if (size > 1) Arrays.sort(items, 0, size);
    }

    public int get(int index) {
        return items[index];
    }

    public int size() {
        return size;
    }

    /** Returns the backing array, with room for so many more, for a loop that then calls {@link #resize}. */
    public int[] reserve(int more) {
        if (size + more > items.length) items = Arrays.copyOf(items, Math.max(size + more, items.length * 2));
        return items;
    }

    /** Returns the backing array, which is good until the next addition. */
    public int[] items() {
        return items;
    }

    public void resize(int size) {
        assert size <= items.length;
        this.size = size;
    }

    public void clear() {
        size = 0;
    }

    public boolean matches(int[] other) {
        return Arrays.equals(items, 0, size, other, 0, other.length);
    }

    public int[] toArray() {
        return Arrays.copyOf(items, size);
    }
}
