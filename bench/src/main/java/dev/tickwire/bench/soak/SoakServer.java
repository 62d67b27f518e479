package dev.tickwire.bench.soak;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tickwire.Game;
import dev.tickwire.bench.Child;
import dev.tickwire.bench.Jvm;
import dev.tickwire.server.Server;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import io.netty.handler.codec.http.HttpServerCodec;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import javax.management.JMException;
import org.slf4j.LoggerFactory;
import tools.jackson.databind.json.JsonMapper;

/** The server's process. It tells its ports, and then answers each line of its input with its {@link Vitals}. */
final class SoakServer {
    static final String HOST = "127.0.0.1";

    /** With any dead ratio, a full collection may leave garbage in place, which would count as live. */
    private static final List<String> FLAGS = List.of(
            "-Xms64m",
            "-Xmx256m",
            "-XX:+ExitOnOutOfMemoryError",
            "-XX:MarkSweepDeadRatio=0",
            "-ea",
            "-Dio.netty.leakDetection.level=paranoid",
            "-Dio.netty.leakDetection.acquireAndReleaseOnly=true");

    record Ports(int http, int tcp) {}

    private SoakServer() {}

    /** A hurried run is over before the optimizing compiler has paid for itself. */
    static Jvm jvmFor(Plan plan) {
        List<String> flags = new ArrayList<>(FLAGS);
        if (plan.isHurried()) flags.add("-XX:TieredStopAtLevel=1");
        return new Jvm(flags, null);
    }

    /** Takes the game's grace. It ends with its input, so it can't outlive its parent. */
    public static void main(String[] args) {
        try {
            serve(Duration.parse(args[0]));
        } catch (IOException | JMException | RuntimeException e) {
            LoggerFactory.getLogger(SoakServer.class).error("The server failed", e);
        }
        System.exit(0);
    }

    private static void serve(Duration grace) throws IOException, JMException {
        Orbit.Books books = new Orbit.Books();
        Game game = Orbit.game(grace, books);
        MeterRegistry meters = new SimpleMeterRegistry();
        // The bots share its processors, so its load says nothing of how many it could take.
        Server server = Server.builder()
                .game(game)
                .host(HOST)
                .port(0)
                .tcpPort(game, 0)
                .maxLoad(1)
                .metrics(meters)
                .shutdownHook(false)
                .start();
        // These must not look like leaks: each jar stays open from its first search, and the codec's class keeps two
        // buffers.
        var unusedResource = SoakServer.class.getResource("/absent");
        var unusedCodec = new HttpServerCodec();
        Child.answer(JsonMapper.shared().writeValueAsString(new Ports(server.port(), server.tcpPort(game))));
        BufferedReader input = new BufferedReader(new InputStreamReader(System.in, UTF_8));
        while (input.readLine() != null)
            Child.answer(JsonMapper.shared().writeValueAsString(Vitals.ofThisProcess(books, meters)));
    }
}
