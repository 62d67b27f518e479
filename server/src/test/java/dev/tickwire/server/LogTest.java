package dev.tickwire.server;

import static dev.tickwire.server.RawClient.BINARY;
import static dev.tickwire.server.RawClient.binary;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import ch.qos.logback.classic.Level;
import dev.tickwire.Applicant;
import dev.tickwire.Arrival;
import dev.tickwire.Command;
import dev.tickwire.Entity;
import dev.tickwire.Game;
import dev.tickwire.Identity;
import dev.tickwire.Instance;
import dev.tickwire.Player;
import dev.tickwire.Sync;
import dev.tickwire.View;
import java.time.Duration;
import java.util.Base64;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Isolated;
import org.slf4j.LoggerFactory;

@Isolated("It reads the whole process's log")
class LogTest extends ServerFixture {
    private static final String TOKEN = "hunter2-hunter2";
    private static final String ENCODED =
            Base64.getUrlEncoder().withoutPadding().encodeToString(TOKEN.getBytes(UTF_8));

    private static CompletableFuture<Identity> admit(Applicant applicant) {
        String name = applicant.fields(Lobby.Join.class).name();
        if (name.equals("Eve")) throw new IllegalStateException("can't look up " + applicant.token());
        return CompletableFuture.completedFuture(Identity.of("guest:" + applicant.token()));
    }

    @Test
    @SuppressWarnings("unused") // Tickwire reads these fields, by reflection.
    void anEntityWhoseCoordinatesAreNoPositionIsWarnedOfUnderARadius() {
        class Pellet extends Entity {
            @Sync int x;
            @Sync int y;
        }
        class Snake extends Player {
            @Sync(as = Sync.Role.X) int x;
            @Sync(as = Sync.Role.Y) int y;
        }
        class Pit extends Instance<Lobby.Join, Snake> {
            @Override
            protected Snake onJoin(Arrival<Lobby.Join> arrival) {
                return new Snake();
            }
        }
        LogTap tap = closeLater(new LogTap(Level.WARN));
        Game.Builder<?> pit = Game.builder("pit", Pit.class, Pit::new).entities(Pellet.class);

        pit.build();
        assertThat(tap.lines).isEmpty();
        pit.view(View.radius(100)).build();
        assertThat(tap.lines).singleElement().asString().contains("Every player is sent every Pellet", "@Sync(as = X)");
    }

    @Test
    void aFloodOfEachKindLeavesAFewLines() throws Exception {
        start(
                lobby().admission(LogTest::admit).seats(1),
                Server.builder().trustProxy("127.0.0.1").unknownRoomsPerMinute(1));
        LogTap tap = closeLater(new LogTap(Level.INFO));
        Random random = new Random(7);
        byte[] garbage = new byte[200];

        for (int i = 0; i < 50; i++) {
            random.nextBytes(garbage);
            raw().send(garbage, "\r\n\r\n".getBytes(UTF_8)).close();
            rawTcp().send(garbage).close();
            raw().upgrade("/lobby").send(binary(garbage)).closing();
            raw().upgrade("/lobby").send(binary(hello("Eve"))).closing().is(1011, "admission");
            raw().upgrade("/lobby?room=" + i, "X-Forwarded-For: 203.0.113.66")
                    .send(binary(hello("Mal")))
                    .closing();
            joinRaw("Mal")
                    .send(binary(messages.cmd("crash", Map.of())))
                    .closing()
                    .is(1011, "");
        }

        assertThat(tap.lines)
                .filteredOn(line -> line.contains("admission of lobby threw"))
                .hasSize(5)
                .last()
                .asString()
                .contains("no more like it for a minute");
        assertThat(tap.lines)
                .filteredOn(line -> line.contains("crashed by Mal"))
                .hasSize(5);
        assertThat(tap.lineWith("unknownRoomsPerMinute")).contains("203.0.113.66");
        assertThat(tap.lines).hasSize(11);
    }

    @Test
    void aStartHasNoWarningAndAnUnnamedProxyHasOne() throws Exception {
        LogTap tap = closeLater(new LogTap(Level.WARN));
        start(lobby(), Server.builder().adminPort(0));
        assertThat(tap.lines).isEmpty();

        for (int i = 0; i < 3; i++)
            connect("/lobby", "X-Forwarded-For", "203.0.113.66")
                    .send(hello("Ada"))
                    .seated();
        assertThat(tap.lines).singleElement().asString().contains("from 127.0.0.1 is ignored", "trustProxy()");
    }

    record Nobody() {}

    static final class Pupil extends Player {}

    static final class School extends Instance<Nobody, Pupil> {
        @Override
        protected Pupil onJoin(Arrival<Nobody> arrival) {
            return new Pupil();
        }

        @Command
        void recite(Pupil pupil) {
            LoggerFactory.getLogger(School.class).info("reciting");
            timers().after(
                            Duration.ZERO,
                            () -> LoggerFactory.getLogger(School.class).info("the bell"));
            throw new IllegalStateException("forgot it");
        }
    }

    @Test
    void aLineNamesItsGameInstanceAndPlayerWhoseIdStaysText() throws Exception {
        start(Game.builder("school", School.class, School::new)
                .admission(applicant -> CompletableFuture.completedFuture(Identity.of("ada\nERROR forged"))));
        LogTap tap = closeLater(new LogTap(Level.INFO));
        long id = connect("/school")
                .send(messages.hello(Map.of()))
                .seated()
                .send(messages.cmd("recite", Map.of()))
                .instanceId;

        String player = "#1 \"ada\\nERROR forged\"";
        assertThat(tap.lineWith("reciting")).startsWith("{game=school, instance=%d, player=%s}".formatted(id, player));
        assertThat(tap.lineWith("the bell")).startsWith("{game=school, instance=%d}".formatted(id));
        assertThat(tap.lineWith("forgot it"))
                .contains("school instance %d: the command recite of player %s threw".formatted(id, player));
    }

    @Test
    void noTokenOrSecretIsLoggedAtAnyLevel() throws Exception {
        LogTap tap = closeLater(new LogTap(Level.TRACE));
        start(lobby().admission(LogTest::admit).grace(Duration.ofMinutes(1)));
        String offers = "Sec-WebSocket-Protocol: tickwire, auth." + ENCODED + ", %s." + SECRET + ".c.%s";

        RawClient ada = raw().upgrade("/lobby", offers.formatted("join", 0)).send(binary(hello("Ada")));
        String target = "/lobby?instance=" + messages.readWelcome(ada.next(BINARY));
        ada.close();
        RawClient back = raw().upgrade(target, offers.formatted("resume", 1)).send(binary(hello("Ada")));
        back.next(BINARY);
        back.send(binary(messages.cmd("flood", Map.of("value", -1))));
        tap.lineWith("the command flood of player #1 threw");
        back.send(binary(messages.cmd("crash", Map.of()))).closing().is(1011, "");
        raw().upgrade(target, offers.formatted("resume", 2))
                .send(binary(hello("Ada")))
                .closing();
        raw().upgrade("/lobby", offers.formatted("join", "malformed")).closing();
        raw().upgrade("/lobby", offers.formatted("join", 0))
                .send(binary(hello("Eve")))
                .closing()
                .is(1011, "admission");
        raw().send(RawClient.upgradeRequest(
                        "/lobby", offers.formatted("join", 0).replace(':', '\0')))
                .rest();

        SpecBytes.Hello hello = new SpecBytes.Hello("Eve");
        hello.token = TOKEN;
        open(Via.TCP).send(hello.bytes()).turnedAway().is(1011, "admission");
        server.close();

        assertThat(tap.lineWith("admission of lobby threw")).contains("can't look up [token]", "LogTest.admit");
        assertThat(String.join("", tap.lines)).contains("Closing").doesNotContain(TOKEN, ENCODED, SECRET);
    }
}
