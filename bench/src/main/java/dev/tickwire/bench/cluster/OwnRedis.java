package dev.tickwire.bench.cluster;

import io.lettuce.core.RedisClient;
import io.lettuce.core.RedisConnectionException;
import io.lettuce.core.api.sync.RedisCommands;
import java.io.IOException;
import java.io.StringReader;
import java.time.Duration;
import java.util.Properties;
import java.util.Set;

/** A Redis that the run has to itself, so that its counters are the nodes' alone. */
final class OwnRedis implements AutoCloseable {
    private static final Duration PATIENCE = Duration.ofSeconds(20);
    private static final String COMMAND = "cmdstat_";

    /** For joins, reports and heartbeats, a node sends nothing else. */
    private static final Set<String> SCRIPT_CALLS = Set.of(COMMAND + "evalsha", COMMAND + "eval");

    final String url;

    private final Process process;
    private final Thread reaper;
    private final RedisClient client;
    private final RedisCommands<String, String> commands;

    /** @param inScripts the commands that scripts have called */
    record Usage(long sent, long inScripts, double cpuSeconds) {
        static final Usage NONE = new Usage(0, 0, 0);

        Usage since(Usage earlier) {
            return new Usage(sent - earlier.sent, inScripts - earlier.inScripts, cpuSeconds - earlier.cpuSeconds);
        }
    }

    OwnRedis(String program) throws IOException, InterruptedException {
        int port = Loopback.freePort();
        url = Loopback.url("redis", port);
        process = new ProcessBuilder(program, "--port", Integer.toString(port), "--bind", Loopback.HOST, "--save", "")
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        reaper = new Thread(process::destroyForcibly);
        Runtime.getRuntime().addShutdownHook(reaper);
        client = RedisClient.create(url);
        commands = connect(program);
    }

    private RedisCommands<String, String> connect(String program) throws IOException, InterruptedException {
        long deadlineNanos = System.nanoTime() + PATIENCE.toNanos();
        while (true) {
            try {
                return client.connect().sync();
            } catch (RedisConnectionException notYet) {
                if (process.isAlive() && System.nanoTime() - deadlineNanos < 0) {
                    Thread.sleep(20);
                } else {
                    close();
                    throw new IOException("%s did not answer at %s.".formatted(program, url), notYet);
                }
            }
        }
    }

    String version() throws IOException {
        Properties server = info("server");
        String valkey = server.getProperty("valkey_version");
        return valkey != null ? "Valkey " + valkey : "Redis " + server.getProperty("redis_version");
    }

    /** Leaves out the INFO commands that it takes. */
    Usage usage() throws IOException {
        Properties stats = info("commandstats");
        long sent = 0;
        long inScripts = 0;
        for (String command : stats.stringPropertyNames()) {
            long calls = Long.parseLong(stats.getProperty(command).replaceFirst("calls=(\\d+).*", "$1"));
            if (SCRIPT_CALLS.contains(command)) sent += calls;
            else if (!command.equals(COMMAND + "info")) inScripts += calls;
        }
        Properties cpu = info("cpu");
        return new Usage(
                sent,
                inScripts,
                Double.parseDouble(cpu.getProperty("used_cpu_sys"))
                        + Double.parseDouble(cpu.getProperty("used_cpu_user")));
    }

    private Properties info(String section) throws IOException {
        Properties lines = new Properties();
        lines.load(new StringReader(commands.info(section)));
        return lines;
    }

    @Override
    public void close() {
        client.shutdown(Duration.ZERO, PATIENCE);
        process.destroyForcibly().onExit().join();
        Runtime.getRuntime().removeShutdownHook(reaper);
    }
}
