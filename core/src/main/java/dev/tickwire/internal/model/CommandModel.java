package dev.tickwire.internal.model;

import static java.util.Objects.requireNonNull;

import dev.tickwire.Past;
import dev.tickwire.Player;
import dev.tickwire.Range;
import dev.tickwire.Sync;
import dev.tickwire.internal.wire.Schema;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A command's method, and the terms on which it is run.
 *
 * @param params the game's own, if it has any
 * @param sent all that a client sends: the params, and the render time if the method takes a {@link Past}
 */
public record CommandModel(
        Method method,
        @Nullable RecordMapping params,
        @Nullable RecordMapping sent,
        double perSecond,
        int perTick,
        boolean latest,
        List<String> roles,
        boolean isForSpectators) {
    /** The params that a client adds for a {@link Past}. The part is in 256ths of a tick. */
    record RenderTime(
            @Sync(as = Sync.Role.TICK) long renderTick,
            @Range(min = 0, max = 255) int renderPart) {}

    public String name() {
        return method.getName();
    }

    public boolean looksBack() {
        return method.getParameterCount() > (params == null ? 1 : 2);
    }

    /** Returns the time that a client says it was showing, for a command that looks back. */
    public static double renderTick(Map<String, Object> values, Mapping.Sender sender) {
        long whole = sender.ticks().applyAsLong((int) requireNonNull(values.get(Schema.RENDER_TICK)));
        return (double) whole + (int) requireNonNull(values.get(Schema.RENDER_PART)) / 256.0;
    }

    /**
     * Runs the game's method, and throws whatever that or the params' constructor throws.
     *
     * @param past null unless the command looks back
     */
    public void apply(
            Object instance, Player player, Map<String, Object> values, Mapping.Sender sender, @Nullable Past past) {
        @Nullable Object[] arguments = new Object[method.getParameterCount()];
        arguments[0] = player;
        if (params != null) arguments[1] = params.bind(values, sender);
        if (past != null) arguments[arguments.length - 1] = past;
        try {
            method.invoke(instance, arguments);
        } catch (ReflectiveOperationException e) {
            throw Reflection.unwrap(e);
        }
    }

    Schema.CommandType describe() {
        return new Schema.CommandType(
                name(), sent == null ? List.of() : sent.codec().fields());
    }
}
