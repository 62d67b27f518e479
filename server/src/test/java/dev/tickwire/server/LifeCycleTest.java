package dev.tickwire.server;

import static dev.tickwire.server.RawClient.BINARY;
import static dev.tickwire.server.RawClient.binary;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tickwire.Game;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Isolated;

@Tag("sockets")
@Isolated("It looks at every thread")
class LifeCycleTest extends ServerFixture {
    private Server.Builder builder() {
        return Server.builder().game(lobby().build()).port(0);
    }

    /** Leaves out the threads of other tests' JWT admissions, which belong to no server. */
    private static List<Thread> serverThreads() {
        return Thread.getAllStackTraces().keySet().stream()
                .filter(thread -> thread.getName().matches("tickwire-(?!jw).*"))
                .toList();
    }

    private static void assertThreadsEnd() throws InterruptedException {
        for (Thread thread : serverThreads()) thread.join(PATIENCE_S * 1000);
        assertThat(serverThreads()).isEmpty();
    }

    @Test
    void closingTellsEveryClientAndFreesThePortAndThreads() throws Exception {
        start(lobby());
        Visitor seated = join("Ada");
        Visitor unseated = connect("/lobby");
        assertThat(get("/nothing").statusCode()).isEqualTo(404);
        assertThat(serverThreads()).isNotEmpty().noneMatch(Thread::isDaemon);

        server.close();
        assertThat(log).containsExactly("Ada INSTANCE_ENDED with 0", "disposed SHUTDOWN");
        seated.closing().is(1001, "stopping");
        unseated.closing().is(1001, "stopping");
        assertThreadsEnd();
        assertThat(closeLater(builder().port(server.port()).start()).port()).isEqualTo(server.port());
    }

    @Test
    void closingDoesNotWaitForAPeerThatNeverReads() throws Exception {
        start(lobby());
        RawClient eve = joinRaw("Eve").send(binary(messages.cmd("flood", Map.of("value", 100_000))));
        while (eve.next(BINARY).length < 100_000) {}
        server.close();
        assertThreadsEnd();
    }

    @Test
    void aGameMayCloseItsOwnServer() throws Exception {
        start(Game.builder("lobby", Lobby.class, () -> {
            server.close();
            return new Lobby(log);
        }));
        connect("/lobby").send(hello("Ada")).closing().is(1001, "stopping");
        assertThreadsEnd();
        assertThat(log).endsWith("disposed SHUTDOWN");
    }

    @Test
    void aPortInUseIsNamedAndNoThreadIsLeft() throws Exception {
        int port = closeLater(new ServerSocket(0, 1, InetAddress.getLoopbackAddress()))
                .getLocalPort();
        assertThatThrownBy(builder().port(port)::start)
                .isInstanceOf(UncheckedIOException.class)
                .hasMessageContainingAll("127.0.0.1:" + port, "another port");
        assertThreadsEnd();
    }

    @Test
    void aTcpPortInUseIsNamedAndNoThreadIsLeft() throws Exception {
        int port = closeLater(new ServerSocket(0, 1, InetAddress.getLoopbackAddress()))
                .getLocalPort();
        Game lobby = lobby().build();
        assertThatThrownBy(Server.builder().game(lobby).port(0).tcpPort(lobby, port)::start)
                .isInstanceOf(UncheckedIOException.class)
                .hasMessageContaining("127.0.0.1:" + port);
        assertThreadsEnd();
    }

    @Test
    void aBadTcpPortNamesItsFix() {
        Game lobby = lobby().build();
        assertThatThrownBy(builder().tcpPort(lobby, 0)::start).hasMessageContaining("Give the same Game to game()");
        assertThatThrownBy(Server.builder().game(lobby).port(7001).tcpPort(lobby, 7001)::start)
                .hasMessageContaining("another use for 7001");
        assertThatThrownBy(() -> builder().tcpPort(lobby, -1)).hasMessageContaining("The TCP port is -1");
        Server without = closeLater(Server.builder().game(lobby).port(0).start());
        assertThatThrownBy(() -> without.tcpPort(lobby)).hasMessageContaining("lobby has no TCP port");
    }

    @Test
    void aBadSettingNamesItsFix(@TempDir Path folder) {
        assertThatThrownBy(Server.builder().port(0)::start).hasMessageContaining("Call game()");
        assertThatThrownBy(builder().game(lobby().build())::start).hasMessageContaining("Two games are named lobby");
        assertThatThrownBy(builder().files(folder.resolve("gone"))::start)
                .hasMessageContaining("no folder at " + folder.resolve("gone"));
        assertThatThrownBy(builder().resources("/gone")::start).hasMessageContaining("src/main/resources/gone");
        assertThatThrownBy(builder().resources("/")::start).hasMessageContaining("would serve your classes");
        assertThatThrownBy(() -> builder().port(70_000)).hasMessageContaining("65535");
        assertThatThrownBy(() -> builder().helloDeadline(Duration.ZERO)).hasMessageContaining("helloDeadline is PT0S");
        assertThatThrownBy(() -> builder().inboundBytesPerSecond(0)).hasMessageContaining("Give 1 or more");
        for (String origin : List.of("example.com", "*", "https://*.example.com", "https://example.com/game")) {
            assertThatThrownBy(() -> builder().allowOrigin(origin)).hasMessageContaining("is not an origin");
        }
    }
}
