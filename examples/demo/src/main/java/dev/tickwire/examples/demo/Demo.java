package dev.tickwire.examples.demo;

import dev.tickwire.Game;
import dev.tickwire.examples.arena.Arena;
import dev.tickwire.examples.dice.Table;
import dev.tickwire.redis.Redis;
import dev.tickwire.server.Server;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;

/** Serves both games, their pages, and a page that offers them. */
@Command(name = "demo", description = "Serves Arena and Liar's Dice.", showDefaultValues = true, sortOptions = false)
public final class Demo implements Callable<Integer> {
    @Option(names = "--port", paramLabel = "N", description = "The port to listen on; 0 picks a free one.")
    int port = 7777;

    @Option(
            names = "--tcp-port",
            paramLabel = "N",
            showDefaultValue = CommandLine.Help.Visibility.NEVER,
            description = "A port for the arena's catalog wire over plain TCP; 0 picks a free one.")
    @Nullable
    Integer tcpPort;

    @Option(
            names = "--host",
            paramLabel = "H",
            description = "The address to listen on; 0.0.0.0 lets other devices in.")
    String host = "127.0.0.1";

    @Option(names = "--bots", paramLabel = "N", description = "The bots in each arena, up to " + Arena.MAX_BOTS + ".")
    int bots = Arena.BOTS;

    @Option(
            names = "--admin-port",
            paramLabel = "N",
            description = "The port of the dashboard and /metrics; 0 picks a free one.")
    int adminPort = 0;

    @Option(
            names = "--admin-host",
            paramLabel = "H",
            description = "Their address. Any but loopback needs a token, from TICKWIRE_ADMIN_TOKEN.")
    String adminHost = "127.0.0.1";

    @ArgGroup(exclusive = false)
    @Nullable
    TlsFiles tls;

    static final class TlsFiles {
        @Option(
                names = "--tls-cert",
                required = true,
                paramLabel = "FILE",
                showDefaultValue = CommandLine.Help.Visibility.NEVER,
                description = "A certificate chain in PEM, for TLS on every port.")
        Path certificates = Path.of("");

        @Option(
                names = "--tls-key",
                required = true,
                paramLabel = "FILE",
                showDefaultValue = CommandLine.Help.Visibility.NEVER,
                description = "Its private key, in PEM.")
        Path key = Path.of("");
    }

    @ArgGroup(exclusive = false)
    @Nullable
    Urls cluster;

    static final class Urls {
        @Option(
                names = "--redis",
                required = true,
                paramLabel = "URL",
                showDefaultValue = CommandLine.Help.Visibility.NEVER,
                description = "Joins the cluster whose directory is there, such as redis://127.0.0.1:6379.")
        String redis = "";

        @Option(
                names = "--public-url",
                required = true,
                paramLabel = "URL",
                showDefaultValue = CommandLine.Help.Visibility.NEVER,
                description = "Where players reach this very node, such as http://127.0.0.1:7777.")
        String node = "";
    }

    @Option(
            names = "--allow-origin",
            paramLabel = "ORIGIN",
            showDefaultValue = CommandLine.Help.Visibility.NEVER,
            description = "Another origin whose pages may connect, such as a load balancer's. It may be repeated.")
    List<String> origins = new ArrayList<>();

    @Option(
            names = "--trust-proxy",
            paramLabel = "ADDRESS",
            showDefaultValue = CommandLine.Help.Visibility.NEVER,
            description = "An address or range whose X-Forwarded-For is believed. It may be repeated.")
    List<String> proxies = new ArrayList<>();

    @Option(
            names = "--drain-seconds",
            paramLabel = "N",
            description = "How long games have to end after Ctrl-C or SIGTERM.")
    int drainSeconds = 10;

    @Option(names = "--help", usageHelp = true, description = "Shows this help.")
    boolean help;

    public static void main(String[] args) {
        int status = new CommandLine(new Demo()).execute(args);
        if (status != ExitCode.OK) System.exit(status); // Otherwise the server's threads keep the JVM alive.
    }

    @Override
    public Integer call() {
        try {
            Game arena = Arena.game(bots);
            Server.Builder builder = Server.builder()
                    .game(arena)
                    .game(Table.game())
                    .resources("/demo-page")
                    .resources("/arena-page")
                    .resources("/dice-page")
                    .host(host)
                    .port(port)
                    .adminHost(adminHost)
                    .adminPort(adminPort)
                    .drainDeadline(drainSeconds == 0 ? Duration.ofMillis(1) : Duration.ofSeconds(drainSeconds));
            String adminToken = System.getenv("TICKWIRE_ADMIN_TOKEN");
            if (adminToken != null) builder.adminToken(adminToken.strip());
            proxies.forEach(builder::trustProxy);
            origins.forEach(builder::allowOrigin);
            if (cluster != null) builder.cluster(Redis.cluster(cluster.redis, cluster.node));
            if (tls != null) builder.tls(tls.certificates, tls.key);
            if (tcpPort != null) builder.tcpPort(arena, tcpPort);
            Server server = builder.start();
            System.out.println(url(tls == null ? "http" : "https", host, server.port()) + "/");
            if (tcpPort != null) System.out.println(url(tls == null ? "tcp" : "tls", host, server.tcpPort(arena)));
            boolean isPlain = tls == null
                    || new InetSocketAddress(adminHost, 0).getAddress().isLoopbackAddress();
            System.out.println("Dashboard: " + url(isPlain ? "http" : "https", adminHost, server.adminPort()) + "/");
            return ExitCode.OK;
        } catch (IllegalArgumentException badSetting) {
            return fail(ExitCode.USAGE, badSetting.getMessage());
        } catch (UncheckedIOException cannotStart) {
            return fail(ExitCode.SOFTWARE, cannotStart.getMessage());
        }
    }

    private static String url(String scheme, String host, int port) {
        return scheme + "://" + (host.contains(":") && !host.startsWith("[") ? "[" + host + "]" : host) + ":" + port;
    }

    private static int fail(int status, @Nullable String message) {
        System.err.println(message);
        return status;
    }
}
