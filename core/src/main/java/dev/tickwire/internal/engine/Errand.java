package dev.tickwire.internal.engine;

import dev.tickwire.Instance;
import dev.tickwire.internal.wire.CloseCode;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** An application's call into an instance. What it throws is its caller's affair, and not the instance's. */
final class Errand<T extends @Nullable Object> implements Inbox.Letter {
    final CompletableFuture<T> outcome = new CompletableFuture<>();
    private final Host host;
    private final Function<Instance<?, ?>, T> function;

    private final Function<String, RuntimeException> ifEnded;

    Errand(Host host, Function<Instance<?, ?>, T> function, Function<String, RuntimeException> ifEnded) {
        this.ifEnded = ifEnded;
        this.host = host;
        this.function = function;
    }

    @Override
    public void deliver() {
        if (outcome.isDone()) return; // Its caller has stopped waiting, and takes it as not done.
        try {
            outcome.complete(function.apply(host.instance()));
        } catch (Throwable e) {
            outcome.completeExceptionally(e);
        }
    }

    @Override
    public void bounce(int code, String reason) {
        String why = code == CloseCode.SERVER_FAULT ? ", because the game failed; the log has the cause" : "";
        outcome.completeExceptionally(ifEnded.apply(host + " has ended" + why));
    }
}
