package dev.tickwire.internal.client;

import dev.tickwire.client.GameObject;
import java.util.LinkedHashMap;
import java.util.Map;

/** The values of one object or event, as of one update. */
final class ObjectValues extends Values implements GameObject {
    private final long key;

    ObjectValues(String type, long key, Map<String, Object> live) {
        super(type, new LinkedHashMap<>(live));
        this.key = key;
    }

    /** Returns the same object with the values that it has now. Views share one that has not changed. */
    ObjectValues with(Map<String, Object> live) {
        return values.equals(live) ? this : new ObjectValues(path, key, live);
    }

    @Override
    public String type() {
        return path;
    }

    @Override
    public long key() {
        return key;
    }

    @Override
    public String toString() {
        return path + super.toString();
    }
}
