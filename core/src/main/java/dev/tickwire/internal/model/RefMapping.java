package dev.tickwire.internal.model;

import dev.tickwire.Entity;
import dev.tickwire.internal.wire.Codec;
import org.jspecify.annotations.Nullable;

/** A reference to an entity or player. */
public record RefMapping(Class<?> target) implements Mapping {
    @Override
    public Codec codec() {
        return new Codec.Ref();
    }

    @Override
    public void flatten(@Nullable Object value, Ids ids, Ints words) {
        words.add(value == null ? 0 : ids.idOf((Entity) value));
    }

    /** An id may have died on its way here, so one that names nothing of the right type is null and no fault. */
    @Override
    public @Nullable Object bind(Object plain, Sender sender) {
        Entity entity = sender.entitiesById().apply((int) plain);
        return target.isInstance(entity) ? entity : null;
    }
}
