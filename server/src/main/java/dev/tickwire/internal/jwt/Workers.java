package dev.tickwire.internal.jwt;

import dev.tickwire.internal.wire.CloseCode;
import dev.tickwire.internal.wire.ProtocolException;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/** A few threads with a bounded queue. They are daemons that end when idle, so there is nothing to close. */
final class Workers {
    private static final int MAX_WAITING = 4096;
    private static final int IDLE_SECONDS = 30;

    private final ThreadPoolExecutor pool;

    Workers(String name, int threads) {
        pool = new ThreadPoolExecutor(
                threads,
                threads,
                IDLE_SECONDS,
                TimeUnit.SECONDS,
                new LinkedBlockingQueue<>(MAX_WAITING),
                new DefaultThreadFactory(name, true));
        pool.allowCoreThreadTimeOut(true);
    }

    <T> CompletableFuture<T> supply(Supplier<T> work) {
        try {
            return CompletableFuture.supplyAsync(work, pool);
        } catch (RejectedExecutionException full) {
            return CompletableFuture.failedFuture(tryLater("too many tokens are waiting to be checked"));
        }
    }

    /** Returns the failure for a token that may be good, which unlike a refusal is not final. */
    static ProtocolException tryLater(String cause) {
        return new ProtocolException(CloseCode.TRY_LATER, cause + ": try again soon");
    }
}
