package dev.tickwire.internal.cli;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** Lets a command finish after Ctrl-C or SIGTERM: until this is closed, the JVM waits a while before it exits. */
final class Interruption implements AutoCloseable {
    private static final long PATIENCE_SECONDS = 15;

    private final CompletableFuture<Boolean> finished = new CompletableFuture<>();
    private final Thread hook;

    /** The action is run on another thread, and should make the command stop. */
    Interruption(Runnable stop) {
        hook = new Thread(() -> {
            stop.run();
            finished.completeOnTimeout(false, PATIENCE_SECONDS, TimeUnit.SECONDS)
                    .join();
        });
        Runtime.getRuntime().addShutdownHook(hook);
    }

    @Override
    public void close() {
        finished.complete(true);
        try {
            Runtime.getRuntime().removeShutdownHook(hook);
        } catch (IllegalStateException exiting) {
            // The hook has begun, and now ends.
        }
    }
}
