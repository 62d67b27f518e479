package dev.tickwire.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tickwire.Disposal;
import dev.tickwire.InstanceHandle;
import dev.tickwire.Setup;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("sockets")
class DrainTest extends ServerFixture {
    private static CompletableFuture<Void> inBackground(Runnable task) {
        return CompletableFuture.runAsync(task, each -> new Thread(each).start());
    }

    @Test
    void aDrainLetsGamesFinishAndThenStops() throws Exception {
        start(lobby());
        Visitor ada = join("Ada");
        assertThat(get("/readyz").statusCode()).isEqualTo(200);
        CompletableFuture<Void> drained = inBackground(() -> server.drain(Duration.ofHours(1)));

        assertThat(nextLog()).isEqualTo("draining");
        assertThat(get("/readyz").statusCode()).isEqualTo(503);
        assertThat(get("/healthz").statusCode()).isEqualTo(200);
        connect("/lobby").send(hello("Bob")).closing().is(1001, "stopping");
        assertPlaysOn(ada);
        assertThat(drained).isNotDone();
        ada.send(messages.cmd("finish", Map.of())).closing().is(1000, "finished");
        drained.get(PATIENCE_S, TimeUnit.SECONDS);
    }

    @Test
    void aGameThatOutlastsTheDeadlineIsShutDown() throws Exception {
        start(lobby());
        Visitor ada = join("Ada");
        server.drain(Duration.ofMillis(100));

        ada.closing().is(1001, "stopping");
        assertThat(log).endsWith("disposed SHUTDOWN");
    }

    @Test
    void aCloseWaitsForTrackedWork() throws Exception {
        start(lobby());
        CompletableFuture<Void> save = new CompletableFuture<>();
        InstanceHandle match = server.create(game, Setup.listed()).get(PATIENCE_S, TimeUnit.SECONDS);
        match.call(Lobby.class, lobby -> {
                    lobby.track(save);
                    return null;
                })
                .get(PATIENCE_S, TimeUnit.SECONDS);
        Thread closer = new Thread(() -> {
            server.close();
            log.add(save.isDone() ? "closed after the save" : "closed too soon");
        });
        closer.start();

        assertThat(match.ended().get(PATIENCE_S, TimeUnit.SECONDS).reason()).isEqualTo(Disposal.Reason.SHUTDOWN);
        while (closer.isAlive()
                && Stream.of(closer.getStackTrace())
                        .noneMatch(frame -> frame.getMethodName().equals("awaitAll"))) {
            Thread.onSpinWait();
        }
        save.complete(null);
        closer.join();
        assertThat(log).containsExactly("disposed SHUTDOWN", "closed after the save");
    }

    @Test
    void whatFollowsAHandlesFutureMayBlockWhileItsInstancePlaysOn() throws Exception {
        start(lobby());
        Visitor ada = join("Ada");
        InstanceHandle match = server.find(game, ada.instanceId).orElseThrow();
        CompletableFuture<Void> attached = new CompletableFuture<>();
        CompletableFuture<Long> ticksBetween = match.call(Lobby.class, lobby -> {
                    attached.join();
                    return lobby.tick();
                })
                .thenApply(before -> match.call(Lobby.class, Lobby::tick).join() - before);
        attached.complete(null);

        assertThat(ticksBetween.get(PATIENCE_S, TimeUnit.SECONDS)).isPositive();
        assertThatThrownBy(() -> server.create(lobby().build(), Setup.listed()))
                .hasMessageContaining("not one of this server's games");
    }
}
