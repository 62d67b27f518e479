package dev.tickwire.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tickwire.Game;
import dev.tickwire.Setup;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Scanner;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

/** A server in a JVM of its own, which is told to end. */
class SigtermTest extends ServerFixture {
    /** Prints its port and then its game's log. A save of its first instance's waits for a line of input. */
    static final class Program {
        public static void main(String[] args) throws Exception {
            SigtermTest parts = new SigtermTest();
            Game game = parts.lobby().grace(Duration.ofMinutes(1)).build();
            Server server = Server.builder()
                    .game(game)
                    .port(0)
                    .drainDeadline(Duration.parse(args[0]))
                    .start();
            CompletableFuture<String> save = CompletableFuture.supplyAsync(
                    new Scanner(System.in, UTF_8)::nextLine, task -> new Thread(task).start());
            server.create(game, Setup.listed())
                    .join()
                    .call(Lobby.class, lobby -> {
                        lobby.track(save.thenAccept(System.out::println));
                        return null;
                    })
                    .join();
            System.out.println(server.port());
            while (true) System.out.println(parts.log.take());
        }
    }

    private Process process;
    private BufferedReader output;
    private int port;

    private void run(Duration drainDeadline) throws IOException {
        describe(lobby());
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        process = new ProcessBuilder(
                        java,
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        System.getProperty("java.class.path"),
                        Program.class.getName(),
                        drainDeadline.toString())
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        closeLater(process::destroyForcibly);
        output = process.inputReader(UTF_8);
        port = Integer.parseInt(output.readLine());
    }

    @Override
    int port() {
        return port;
    }

    /** Unlike the process's own destroy(), this leaves its streams open. */
    private void sendSigterm() throws IOException {
        process.toHandle().destroy();
        assertThat(output.readLine()).isEqualTo("draining");
    }

    private void assertItEndsOnlyOnceItHasSaved() throws Exception {
        assertThat(process.waitFor(500, TimeUnit.MILLISECONDS)).isFalse();
        process.outputWriter(UTF_8).append("saved\n").flush();
        assertThat(output.lines()).contains("saved");
        assertThat(process.waitFor()).as("the status of an end by SIGTERM").isEqualTo(143);
    }

    @Test
    void gamesPlayOnAndMayBeResumedWhileNewPlayersAreRefused() throws Exception {
        run(Duration.ofHours(1));
        Visitor ada = offerSecret("/lobby", "join." + SECRET + ".c.0").seated();
        assertThat(get("/readyz").statusCode()).isEqualTo(200);

        sendSigterm();
        assertThat(get("/readyz").statusCode()).isEqualTo(503);
        connect("/lobby").send(hello("Eve")).closing().is(1001, "stopping");
        ada.close();
        Visitor back = offerSecret("/lobby?instance=" + ada.instanceId, "resume." + SECRET + ".c.1")
                .seated();
        assertPlaysOn(back);

        back.send(messages.cmd("finish", Map.of())).closing().is(1000, "finished");
        assertItEndsOnlyOnceItHasSaved();
    }

    @Test
    void atTheDeadlineClientsOnBothWiresGet1001() throws Exception {
        run(Duration.ofMillis(500));
        Visitor ada = join("Ada");
        CatalogVisitor bob = join("Bob", Via.WEBSOCKET);

        sendSigterm();
        ada.closing().is(1001, "stopping");
        bob.kicked().is(1001, "stopping");
        assertItEndsOnlyOnceItHasSaved();
    }
}
