package dev.tickwire.redis.drill;

import ch.qos.logback.classic.BasicConfigurator;
import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.LoggerContext;
import dev.tickwire.Game;
import dev.tickwire.Setup;
import dev.tickwire.redis.Await;
import dev.tickwire.redis.Redis;
import dev.tickwire.server.Server;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A node's process. It has one public table from the start, in a pool with the node's name. */
final class NodeMain {
    static final String READY = "ready";

    /** The drills wait it out twice. A shorter one would end on a healthy node whenever the machine is busy. */
    private static final Duration LEASE = Duration.ofSeconds(4);

    private NodeMain() {}

    /** Takes its name, its version, its port and Redis's URL. It halts when its input ends, so it can't outlive the test. */
    public static void main(String[] args) throws IOException {
        try {
            logToOutput();
            serve(args[0], Version.valueOf(args[1]), Integer.parseInt(args[2]), args[3]);
            System.out.println(READY);
            System.in.transferTo(OutputStream.nullOutputStream());
        } catch (RuntimeException e) {
            LoggerFactory.getLogger(NodeMain.class).error("The node did not start", e);
        } finally {
            Runtime.getRuntime().halt(1);
        }
    }

    private static void serve(String name, Version version, int port, String redisUrl) {
        Game table = Match.game(Match.Kind.TABLE, version, name);
        Server server = Server.builder()
                .game(table)
                .game(Match.game(Match.Kind.BOOTH, version, name))
                .game(Match.game(Match.Kind.HALL, version, name))
                .port(port)
                .cluster(Redis.cluster(redisUrl, NodeProcess.urlOf(port)).lease(LEASE))
                .maxLoad(1) // The processors are shared, so its load says nothing of what it could take.
                .drainDeadline(Duration.ofMinutes(1))
                .start();
        // A node that begins while the directory is being filled again can't create anything yet.
        Await.eventually(
                () -> server.create(table, Setup.inPool(name).keepWhenEmpty()).join());
    }

    private static void logToOutput() {
        LoggerContext context = (LoggerContext) LoggerFactory.getILoggerFactory();
        context.reset();
        BasicConfigurator console = new BasicConfigurator();
        console.setContext(context);
        console.configure(context);
        context.getLogger(Logger.ROOT_LOGGER_NAME).setLevel(Level.INFO);
    }
}
