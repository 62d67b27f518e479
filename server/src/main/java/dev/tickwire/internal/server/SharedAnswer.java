package dev.tickwire.internal.server;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Supplier;

/**
 * Costly work whose result many may ask for at once. Each gets one that was begun after it asked, and all who ask while one is
 * under way share the next, so that no flood takes more than one thread.
 */
final class SharedAnswer {
    private final Supplier<byte[]> work;
    private CompletableFuture<byte[]> latest = CompletableFuture.completedFuture(new byte[0]);
    private boolean hasBegun = true;

    SharedAnswer(Supplier<byte[]> work) {
        this.work = work;
    }

    synchronized CompletableFuture<byte[]> ask(Executor pool) {
        if (hasBegun) {
            hasBegun = false;
            latest = latest.handleAsync((stale, failure) -> begin(), pool);
        }
        return latest;
    }

    private byte[] begin() {
        synchronized (this) {
            hasBegun = true;
        }
        return work.get();
    }
}
