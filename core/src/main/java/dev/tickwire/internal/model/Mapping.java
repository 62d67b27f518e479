package dev.tickwire.internal.model;

import dev.tickwire.Entity;
import dev.tickwire.internal.wire.Codec;
import java.util.function.IntFunction;
import java.util.function.IntToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * Ties a Java type to its codec.
 *
 * <p>On the way out, a value is flattened to <em>words</em>, which belong to no wire and are equal exactly when clients
 * would see equal values. A scalar is its stored integer, and a reference its target's id. Text and bytes are a byte
 * count and then four bytes to a word, first byte highest. A list is a count and then its items, and a record its
 * fields in schema order. A map is a list of key and value, and a nullable value a list of one item or none. Any other null
 * is flattened as the type's empty value.
 */
public interface Mapping {
    Codec codec();

    /** Returns the mapping of what is innermost in lists, maps' values and nullable values, or else this one. */
    default Mapping leaf() {
        return this;
    }

    void flatten(@Nullable Object value, Ids ids, Ints words);

    /** Makes the Java value for a plain one that a client sent, and that its wire has checked against the codec. */
    @Nullable
    Object bind(Object plain, Sender sender);

    /** An instance's ids. */
    interface Ids {
        /** Returns zero for an entity that has none. */
        int idOf(Entity entity);
    }

    /** What gives meaning to a client's references and ticks. */
    record Sender(IntFunction<@Nullable Entity> entitiesById, IntToLongFunction ticks) {
        /** For join fields, which hold neither. */
        public static final Sender UNSEATED = new Sender(id -> null, tick -> tick);
    }
}
