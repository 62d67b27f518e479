package dev.tickwire.bench;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;

/** A JVM that this one starts. Whatever it prints but its answers, such as a GC log, goes to this one's stderr. */
public final class Child implements AutoCloseable {
    private static final String ANSWER = "answer: ";

    private final Process process;

    /** An empty one follows the last. */
    private final BlockingQueue<Optional<String>> answers = new LinkedBlockingQueue<>();

    Child(Jvm jvm, Class<?> main, List<String> arguments) throws IOException {
        this(jvm, main, arguments, ProcessBuilder.Redirect.INHERIT);
    }

    /** @param errors where its own stderr goes */
    public Child(Jvm jvm, Class<?> main, List<String> arguments, ProcessBuilder.Redirect errors) throws IOException {
        process = new ProcessBuilder(jvm.command(main, arguments))
                .redirectError(errors)
                .start();
        Thread reader = new Thread(this::readOutput, "child-output");
        reader.setDaemon(true);
        reader.start();
    }

    /** For the child to call. */
    public static void answer(String line) {
        System.out.println(ANSWER + line);
    }

    public void tell(String line) throws IOException {
        process.outputWriter().append(line).append('\n').flush();
    }

    String nextAnswer() throws IOException {
        return nextAnswer(Duration.ofDays(1));
    }

    /** Kills it if it has not answered in time, since one that hangs may not heed a request to end. */
    public String nextAnswer(Duration patience) throws IOException {
        try {
            Optional<String> answer = answers.poll(patience.toMillis(), TimeUnit.MILLISECONDS);
            if (answer == null) {
                process.toHandle().destroyForcibly();
                throw new IOException("The measured JVM gave no answer for %d s.".formatted(patience.toSeconds()));
            }
            return answer.orElseThrow(() -> new IOException("The measured JVM has ended. Its error is above."));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IOException("Interrupted while waiting for the measured JVM.", e);
        }
    }

    /** Returns its user and system time so far. */
    public Duration cpuTime() {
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
