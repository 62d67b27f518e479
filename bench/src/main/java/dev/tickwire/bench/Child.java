package dev.tickwire.bench;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;

/** A JVM that this one starts. Whatever it prints but its answers, such as a GC log, goes to this one's stderr. */
final class Child implements AutoCloseable {
    private static final String ANSWER = "answer: ";

    private final Process process;

    /** An empty one follows the last. */
    private final BlockingQueue<Optional<String>> answers = new LinkedBlockingQueue<>();

    Child(Jvm jvm, Class<?> main, List<String> arguments) throws IOException {
        process = new ProcessBuilder(jvm.command(main, arguments))
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        Thread reader = new Thread(this::readOutput, "child-output");
        reader.setDaemon(true);
        reader.start();
    }

    /** For the child to call. */
    static void answer(String line) {
        System.out.println(ANSWER + line);
    }

    void tell(String line) throws IOException {
        process.outputWriter().append(line).append('\n').flush();
    }

    String nextAnswer() throws IOException {
        try {
            return answers.take().orElseThrow(() -> new IOException("The measured JVM has ended. Its error is above."));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IOException("Interrupted while waiting for the measured JVM.", e);
        }
    }

    /** Returns its user and system time so far. */
    Duration cpuTime() {
        return process.info()
                .totalCpuDuration()
                .orElseThrow(() -> new IllegalStateException("The measured JVM has ended."));
    }

    /** Waits for it to end. */
    int exitCode() {
        return process.onExit().join().exitValue();
    }

    /** Waits for it to end, so that it takes no CPU from a run that follows. */
    @Override
    public void close() {
        // The handle's destroy, unlike the process's, leaves the output open for the reader to finish.
        process.toHandle().destroy();
        exitCode();
    }

    private void readOutput() {
        try {
            process.inputReader().lines().forEach(line -> {
                if (line.startsWith(ANSWER)) answers.add(Optional.of(line.substring(ANSWER.length())));
                else System.err.println(line);
            });
        } finally {
            answers.add(Optional.empty());
        }
    }
}
