package dev.tickwire;

import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * An application's way to a running instance. Any thread may call it, and what follows its futures runs apart from the
 * game's thread, so it may block. Only Tickwire implements this, and a later release may add methods.
 */
public interface InstanceHandle {
    /** Returns the id that a client gives as its option {@code instance}. */
    long id();

    /** Returns the name or invite code that a client gives as its option {@code room}. */
    Optional<String> room();

    /**
     * Runs a function on the instance's thread, at the start of its next tick. Return a copy of what you read, and not the
     * game's own objects. The future fails with what the function throws, which doesn't end the instance, or with an
     * {@link IllegalStateException} if the instance has ended.
     */
    <I extends Instance<?, ?>, T extends @Nullable Object> CompletableFuture<T> call(
            Class<I> type, Function<I, T> function);

    /** Does what {@link Instance#end(String)} does on the next tick, unless it has ended by then. */
    void end(String reason);

    /** Returns a future that tells how it ended, once {@link Instance#onDispose} has run. */
    CompletableFuture<Disposal> ended();
}
