package dev.tickwire.server;

import static org.assertj.core.api.Assertions.assertThat;

import ch.qos.logback.classic.Level;
import dev.tickwire.InstanceHandle;
import dev.tickwire.Setup;
import io.micrometer.core.instrument.Gauge;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Isolated;

@Isolated("It reads the whole process's log")
class OverloadTest extends ServerFixture {
    private final CompletableFuture<Void> release = new CompletableFuture<>();

    private void waitForTheDatabase() {
        release.join();
    }

    /** Blocks an instance's thread until the release. */
    private void hang(InstanceHandle match) throws InterruptedException {
        closeLater(() -> release.complete(null));
        CompletableFuture<Void> hung = match.call(Lobby.class, lobby -> {
            log.add("hanging");
            waitForTheDatabase();
            return null;
        });
        assertThat(nextLog()).isEqualTo("hanging");
        assertThat(hung).isNotDone();
    }

    @Test
    void aTickThatHangsIsLoggedOnceWithItsStackAndItsLostTicksAreNotMadeUp() throws Exception {
        start(lobby(), Server.builder().hangDeadline(Duration.ofMillis(500)).maxLoad(1));
        LogTap tap = closeLater(new LogTap(Level.WARN));
        Visitor ada = join("Ada");
        hang(server.find(game, ada.instanceId).orElseThrow());

        assertThat(tap.lineWith("its tick has run for over 500 ms"))
                .contains("lobby", Long.toString(ada.instanceId), "OverloadTest.waitForTheDatabase");
        assertThat(get("/healthz").statusCode()).isEqualTo(200);
        release.complete(null);

        assertPlaysOn(ada);
        assertThat(registry.get("tickwire.ticks.hung").counter().count()).isOne();
        await(
                "ticks to be given up",
                () -> registry.get("tickwire.ticks.dropped").counter().count() > 0);
    }

    @Test
    void anOperatorsActionThatAHungInstanceCouldNotTakeIsNotTakenLater() throws Exception {
        start(lobby(), Server.builder().adminPort(0));
        Visitor ada = join("Ada");
        hang(server.find(game, ada.instanceId).orElseThrow());

        assertThat(request(server.adminPort(), "POST", "/api/close?game=lobby&id=" + ada.instanceId)
                        .statusCode())
                .isEqualTo(503);
        release.complete(null);
        assertPlaysOn(ada);
        assertPlaysOn(ada);
    }

    @Test
    void aBusyServerRefusesNewPlayersButNotThoseWhoReturn() throws Exception {
        start(lobby().grace(Duration.ofMinutes(1)), Server.builder().maxLoad(0.3));
        Visitor ada = offerSecret("/lobby", "join." + SECRET + ".c.0").seated();
        String target = "/lobby?instance=" + ada.instanceId;
        List<InstanceHandle> onePerThread =
                new ArrayList<>(List.of(server.find(game, ada.instanceId).orElseThrow()));
        while (onePerThread.size() < Runtime.getRuntime().availableProcessors()) {
            onePerThread.add(server.create(game, Setup.listed().keepWhenEmpty()).join());
        }
        for (InstanceHandle match : onePerThread) hang(match);
        Gauge idlest = registry.get("tickwire.load").tag("thread", "idlest").gauge();
        await("the load to rise", () -> idlest.value() > 0.3);

        connect("/lobby").send(hello("Eve")).closing().is(1013, "maxLoad");
        connect(target).send(hello("Eve")).closing().is(1013, "maxLoad");
        open(Via.TCP).send(new SpecBytes.Hello("Eve").bytes()).turnedAway().is(1013, "maxLoad");
        assertThat(reached("maxLoad")).isEqualTo(3);

        release.complete(null);
        assertPlaysOn(offerSecret(target, "resume." + SECRET + ".c.1").seated());
        await("the load to fall", () -> idlest.value() < 0.2);
        join("Bob");
    }
}
