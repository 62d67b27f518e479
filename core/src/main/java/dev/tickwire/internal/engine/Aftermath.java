package dev.tickwire.internal.engine;

import dev.tickwire.Disposal;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.atomic.AtomicInteger;

/** An instance's end, and the work that outlasts it. Any thread may watch its futures, and none may complete them. */
public final class Aftermath {
    private final Host host;
    private final CompletableFuture<Disposal> disposal = new CompletableFuture<>();
    private final CompletableFuture<Void> settled = new CompletableFuture<>();
    /** The instance itself is one. */
    private final AtomicInteger unfinished = new AtomicInteger(1);

    Aftermath(Host host) {
        this.host = host;
    }

    /** Completes on the instance's thread, after its last hook. */
    public CompletableFuture<Disposal> disposal() {
        return disposal;
    }

    /** Completes once the instance is disposed and its tracked work is over, well or badly. */
    public CompletableFuture<Void> settled() {
        return settled;
    }

    void track(CompletionStage<?> work) {
        unfinished.incrementAndGet();
        work.whenComplete((result, failure) -> {
            if (failure != null) host.report("its tracked work failed", failure);
            finishOne();
        });
    }

    void noteDisposed(Disposal how) {
        disposal.complete(how);
        finishOne();
    }

    private void finishOne() {
        if (unfinished.decrementAndGet() == 0) settled.complete(null);
    }
}
