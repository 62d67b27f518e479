package dev.tickwire.client;

import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The values of an object, an event or a record, which never change. A getter throws {@link IllegalArgumentException}
 * for a field that isn't there, has another type or is null. Only Tickwire implements this, and a later release may add
 * methods.
 */
public interface Fields {
    /** Returns the names of the fields, in an order that is the same from one update to the next. */
    Set<String> names();

    /** Returns a value of any type: a Boolean, Integer, Double, String, byte array, List, Map, {@code Fields} or null. */
    @Nullable
    Object get(String name);

    /** Tells whether a nullable field has no value. A reference is never null: it is 0 for none. */
    boolean isNull(String name);

    /** Returns a boolean. */
    boolean getBoolean(String name);

    /** Returns an int, a tick on this client's clock, or the id in a reference, which is 0 for none. */
    int getInt(String name);

    /** Returns any number. */
    double getDouble(String name);

    /** Returns text, or the name of an enum's value. */
    String getString(String name);

    /** Returns an enum's value as the constant that has its name. */
    <E extends Enum<E>> E getEnum(String name, Class<E> type);

    /** Returns a copy of a byte array. */
    byte[] getBytes(String name);

    /** Returns a record. */
    Fields getRecord(String name);

    /** Returns a list, whose item type is one of those that {@link #get} gives. It holds null for an absent item. */
    <T> List<T> getList(String name, Class<T> itemType);

    /** Returns a map in the server's order, with String or Integer keys. It holds null for an absent value. */
    <K, V> Map<K, V> getMap(String name, Class<K> keyType, Class<V> valueType);
}
