package dev.tickwire.redis.drill;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;

/** One life of one node, in a JVM of its own. */
final class NodeProcess {
    /** Stops a process until its own input ends, so that the node wakes and halts even if the test's JVM is killed. */
    private static final String PAUSE = "kill -STOP $0 && echo stopped; read _; kill -CONT $0";

    final String name;
    final Version version;
    final int port;
    final Journal journal = new Journal();

    private final Process process;
    private final Queue<String> output = new ConcurrentLinkedQueue<>();
    private final CompletableFuture<Void> ready = new CompletableFuture<>();
    private final CompletableFuture<Void> outputEnded = new CompletableFuture<>();
    private @Nullable Process pauser;

    NodeProcess(String name, Version version, int port, String redisUrl) {
        this.name = name;
        this.version = version;
        this.port = port;
        process = start(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:+UseSerialGC",
                "-XX:TieredStopAtLevel=1",
                "-Xmx128m",
                "-ea",
                "-cp",
                System.getProperty("java.class.path"),
                NodeMain.class.getName(),
                name,
                version.name(),
                Integer.toString(port),
                redisUrl);
        Thread reader = new Thread(this::readOutput, name + "-output");
        reader.setDaemon(true);
        reader.start();
    }

    static String urlOf(int port) {
        return "http://127.0.0.1:" + port;
    }

    String url() {
        return urlOf(port);
    }

    void awaitReady() {
        ready.orTimeout(60, SECONDS).join();
    }

    boolean isAlive() {
        return process.isAlive();
    }

    /** Sends SIGKILL. The handle's calls, unlike the process's, leave its streams open. */
    void kill() {
        process.toHandle().destroyForcibly();
        awaitExit();
        wake();
    }

    /** Sends SIGTERM. */
    void terminate() {
        process.toHandle().destroy();
    }

    /** The journal is then complete. */
    void awaitExit() {
        CompletableFuture.allOf(process.onExit(), outputEnded)
                .orTimeout(45, SECONDS)
                .join();
    }

    /** Sends SIGSTOP. */
    void pause() throws IOException {
        pauser = start("sh", "-c", PAUSE, Long.toString(process.pid()));
        assertThat(pauser.inputReader().readLine()).isEqualTo("stopped");
    }

    /** Sends SIGCONT, if it is paused. */
    void wake() {
        if (pauser == null) return;
        try {
            pauser.getOutputStream().close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        pauser.onExit().join();
        pauser = null;
    }

    /** Returns all that it has printed. */
    List<String> output() {
        return List.copyOf(output);
    }

    @Override
    public String toString() {
        return name;
    }

    private void readOutput() {
        try {
            process.inputReader().lines().forEach(line -> {
                output.add(line);
                journal.read(line);
                if (line.equals(NodeMain.READY)) ready.complete(null);
            });
        } finally {
            ready.completeExceptionally(new AssertionError(name + " has ended:\n" + String.join("\n", output)));
            outputEnded.complete(null);
        }
    }

    private static Process start(String... command) {
        try {
            return new ProcessBuilder(command).redirectErrorStream(true).start();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
