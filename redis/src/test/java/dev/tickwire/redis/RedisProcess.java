package dev.tickwire.redis;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** A real Redis or Valkey on a free port: the program that REDIS_SERVER names, or else redis-server. */
public final class RedisProcess implements AutoCloseable {
    private final int port = Ports.free();
    private final Path folder;
    private final List<String> flags;
    private final Thread reaper = new Thread(this::kill);
    private volatile Process process;

    private RedisProcess(List<String> flags, List<String> settings) throws IOException {
        this.flags = flags;
        folder = Files.createTempDirectory("tickwire-redis");
        Files.write(folder.resolve("redis.conf"), settings);
        Runtime.getRuntime().addShutdownHook(reaper);
        launch();
    }

    public static RedisProcess start(String... flags) {
        return start(List.of(flags), List.of());
    }

    /** @param settings the lines of its configuration file */
    static RedisProcess sentinel(String... settings) {
        return start(List.of("--sentinel"), List.of(settings));
    }

    private static RedisProcess start(List<String> flags, List<String> settings) {
        try {
            return new RedisProcess(flags, settings);
        } catch (IOException e) {
            throw new UncheckedIOException("These tests need redis-server, which ./check installs", e);
        }
    }

    private void launch() throws IOException {
        List<String> command = new ArrayList<>(List.of(
                System.getenv().getOrDefault("REDIS_SERVER", "redis-server"),
                folder.resolve("redis.conf").toString(),
                "--port",
                Integer.toString(port),
                "--bind",
                "127.0.0.1",
                "--save",
                "",
                "--dir",
                folder.toString()));
        command.addAll(flags);
        Path log = folder.resolve("log");
        process = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        Await.eventually(() -> {
            if (process.isAlive()) assertThat(call("PING")).doesNotContain("LOADING");
        });
        assertThat(process.isAlive()).as(Files.readString(log)).isTrue();
    }

    public int port() {
        return port;
    }

    public long pid() {
        return process.pid();
    }

    public String url() {
        return "redis://127.0.0.1:" + port;
    }

    public void kill() {
        if (process != null) process.destroyForcibly().onExit().join();
    }

    /** It comes back on the same port, empty unless it has been told to SAVE. */
    public void restart() {
        kill();
        try {
            launch();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Returns the reply as text, with a line for each item of an array. */
    public String call(String... command) {
        StringBuilder request = new StringBuilder("*" + command.length + "\r\n");
        for (String word : command)
            request.append("$")
                    .append(word.getBytes(UTF_8).length)
                    .append("\r\n")
                    .append(word)
                    .append("\r\n");
        try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
            socket.getOutputStream().write(request.toString().getBytes(UTF_8));
            return read(new BufferedInputStream(socket.getInputStream()));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static String read(InputStream in) throws IOException {
        StringBuilder line = new StringBuilder();
        for (int next = in.read(); next != '\n'; next = in.read()) {
            if (next < 0) throw new EOFException();
            line.append((char) next);
        }
        String rest = line.substring(1).strip();
        if (line.charAt(0) != '$' && line.charAt(0) != '*') return rest;
        int length = Integer.parseInt(rest);
        if (length < 0) return "";
        if (line.charAt(0) == '$') return new String(in.readNBytes(length + 2), 0, length, UTF_8);
        List<String> items = new ArrayList<>();
        while (items.size() < length) items.add(read(in));
        return String.join("\n", items);
    }

    @Override
    public void close() {
        kill();
        Runtime.getRuntime().removeShutdownHook(reaper);
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file : files.sorted(Comparator.reverseOrder()).toList()) Files.delete(file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
