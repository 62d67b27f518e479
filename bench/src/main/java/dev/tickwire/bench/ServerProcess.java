package dev.tickwire.bench;

import dev.tickwire.bench.scene.Sighting;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.type.TypeReference;
import tools.jackson.databind.json.JsonMapper;

/** Starts a {@link SceneServer} in a JVM of its own, and asks it questions. */
final class ServerProcess implements AutoCloseable {
    private final Process process;
    private final int port;

    /** Pins the server to a CPU, if one is given. */
    ServerProcess(String scene, double scale, int floorBytes, @Nullable Integer cpu) throws IOException {
        List<String> command = new ArrayList<>();
        if (cpu != null) command.addAll(List.of("taskset", "-c", cpu.toString()));
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(List.of("-cp", System.getProperty("java.class.path"), SceneServer.class.getName()));
        command.addAll(List.of(scene, Double.toString(scale), Integer.toString(floorBytes)));
        process = new ProcessBuilder(command)
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        port = Integer.parseInt(readLine());
    }

    int port() {
        return port;
    }

    /** Returns its user and system time so far. */
    Duration cpuTime() {
        return process.info().totalCpuDuration().orElseThrow(() -> new IllegalStateException("The server has ended."));
    }

    Memory memory() throws IOException {
        return JsonMapper.shared().readValue(ask(SceneServer.MEMORY), Memory.class);
    }

    List<List<Sighting>> freeze() throws IOException {
        return JsonMapper.shared().readValue(ask(SceneServer.FREEZE), new TypeReference<List<List<Sighting>>>() {});
    }

    @Override
    public void close() {
        process.destroy();
    }

    private String ask(String question) throws IOException {
        process.outputWriter().append(question).append('\n').flush();
        return readLine();
    }

    private String readLine() throws IOException {
        String line = process.inputReader().readLine();
        if (line == null) throw new IOException("The server has ended. Its own error is above.");
        return line;
    }
}
