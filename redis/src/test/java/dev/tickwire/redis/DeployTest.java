package dev.tickwire.redis;

import static dev.tickwire.redis.Await.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tickwire.Game;
import dev.tickwire.Setup;
import dev.tickwire.client.Client;
import dev.tickwire.client.Wire;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Two versions of one game, side by side. */
class DeployTest extends ClusterSite {
    private Node old;
    private Node fresh;

    @BeforeEach
    void startBothVersions() {
        old = start(Game.Builder::roomsOnDemand);
        fresh = start(Annex.game("hall"), this::settings);
    }

    private CompletableFuture<Void> drainOld() {
        CompletableFuture<Void> drained = CompletableFuture.runAsync(
                () -> old.server().drain(Duration.ofMinutes(1)), work -> new Thread(work).start());
        eventually(() -> assertThat(old.listed()).isEmpty());
        return drained;
    }

    @Test
    void eachPackedClientIsSentToItsOwnSchemaWhileANodeHasIt() {
        assertSendsTo(knock(fresh, old, ""), old);
        assertSendsTo(knock(old, fresh, ""), fresh);

        old.server().close();
        assertThat(knock(fresh, old, "").code()).isEqualTo(4901);
    }

    @Test
    void versionsShareNoPoolAndNoListing() {
        long ofOld = old.create(Setup.listed()).id();
        Client client = join(fresh.client());

        assertThat(ownerOf(client)).isEqualTo(fresh);
        eventually(() -> assertThat(fresh.listed()).containsExactly(client.instanceId()));
        assertThat(old.listed()).containsExactly(ofOld);
    }

    @Test
    void aRoomsNameHasOneOwnerAcrossVersions() {
        long den = old.create(Setup.room("den")).id();

        assertThat(knock(fresh, fresh, "?room=den"))
                .isEqualTo(
                        new Bare.Answer(4901, "the seat that this client asks for is in another version of the game"));
        assertThat(join(fresh.client().wire(Wire.CATALOG).room("den")).instanceId())
                .isEqualTo(den);
    }

    @Test
    void aDrainingNodeMakesNoInstanceAndPassesNewClientsOn() {
        Node twin = start(Game.Builder::roomsOnDemand);
        Client playing = join(old.client().room("den"));
        old.create(Setup.listed());
        CompletableFuture<Void> drained = drainOld();

        assertThat(ownerOf(join(old.client().room("new")))).isEqualTo(twin);
        assertThat(ownerOf(join(old.client()))).isEqualTo(twin);
        assertThat(refusalOf(twin.client().room("den"))).isEqualTo(1001);
        assertPlays(playing);
        playing.close();
        drained.join();
    }

    @Test
    void aReloadedPageIsGivenItsMatchsClientAndItsSeat() {
        Bare page = new Bare(old, old, "?room=den", Bare.ticket("join", 1, 1));
        long id = page.instanceId();
        old.create(Setup.listed());
        CompletableFuture<Void> drained = drainOld();
        page.close();

        assertThat(fresh.get("/hall/client.js?instance=" + id))
                .isEqualTo("export * from \"" + old.url() + "/hall/client.js\";\n");
        assertThat(old.get("/hall/client.js?instance=" + id)).isEqualTo(old.get("/hall/client.js"));
        String query = "?instance=" + id;
        assertSendsTo(
                closing(new Bare(fresh, old, query, Bare.ticket("resume", 1, 2)))
                        .answer(),
                old);
        assertThat(closing(new Bare(old, old, query, Bare.ticket("resume", 1, 3)))
                        .instanceId())
                .isEqualTo(id);

        old.server().find(old.game(), id).orElseThrow().end("over");
        drained.join();
        eventually(() -> assertThat(fresh.get("/hall/client.js" + query)).isEqualTo("export {};\n"));
    }
}
