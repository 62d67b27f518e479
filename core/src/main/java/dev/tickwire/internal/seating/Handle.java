package dev.tickwire.internal.seating;

import static java.util.Objects.requireNonNull;

import dev.tickwire.Disposal;
import dev.tickwire.Instance;
import dev.tickwire.InstanceHandle;
import dev.tickwire.internal.engine.Engine;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** An application's way to an engine. Its futures hop off the game's thread before they complete. */
final class Handle implements InstanceHandle {
    private final Engine engine;
    private final CompletableFuture<Disposal> forgotten;
    private final Executor callbacks;

    Handle(Engine engine, CompletableFuture<Disposal> forgotten, Executor callbacks) {
        this.engine = engine;
        this.forgotten = forgotten;
        this.callbacks = callbacks;
    }

    @Override
    public long id() {
        return engine.charter().id();
    }

    @Override
    public Optional<String> room() {
        return Optional.ofNullable(engine.charter().room());
    }

    @Override
    public <I extends Instance<?, ?>, T extends @Nullable Object> CompletableFuture<T> call(
            Class<I> type, Function<I, T> function) {
        requireNonNull(type, "type");
        requireNonNull(function, "function");
        return offThread(engine.call(instance -> function.apply(type.cast(instance))));
    }

    @Override
    public void end(String reason) {
        requireNonNull(reason, "reason");
        engine.executor().execute(() -> engine.end(reason, null));
    }

    @Override
    public CompletableFuture<Disposal> ended() {
        return offThread(forgotten);
    }

    /** Completes with this once onCreate has run, and fails if that threw. */
    CompletableFuture<InstanceHandle> created() {
        return offThread(engine.call(instance -> this));
    }

    private <T extends @Nullable Object> CompletableFuture<T> offThread(CompletableFuture<T> future) {
        return future.whenCompleteAsync((result, failure) -> {}, callbacks);
    }
}
