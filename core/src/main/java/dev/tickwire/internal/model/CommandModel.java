package dev.tickwire.internal.model;

import dev.tickwire.Player;
import dev.tickwire.internal.wire.Schema;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A command's method, its params if it has any, and the terms on which it is run. */
public record CommandModel(
        Method method, @Nullable RecordMapping params, double perSecond, boolean latest, List<String> roles) {
    public String name() {
        return method.getName();
    }

    /** Runs the game's method, and throws whatever that or the params' constructor throws. */
    public void apply(Object instance, Player player, Map<String, Object> values, Mapping.Sender sender) {
        try {
            if (params == null) method.invoke(instance, player);
            else method.invoke(instance, player, params.bind(values, sender));
        } catch (ReflectiveOperationException e) {
            throw Reflection.unwrap(e);
        }
    }

    Schema.CommandType describe() {
        return new Schema.CommandType(
                name(), params == null ? List.of() : params.codec().fields());
    }
}
