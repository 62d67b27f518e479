package dev.tickwire.redis;

import static dev.tickwire.redis.Await.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tickwire.Game;
import dev.tickwire.Setup;
import dev.tickwire.client.Client;
import dev.tickwire.server.Server;
import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.Optional;
import org.junit.jupiter.api.Test;

/** Which node a client ends up on. */
class PlacementTest extends ClusterSite {
    private void seatLocally(Node node, int count) {
        for (int i = 0; i < count; i++)
            assertThat(node.runs(closing(new Bare(node, node, "")).instanceId()))
                    .isTrue();
    }

    @Test
    void aNewInstanceGoesToTheLeastLoadedNode() {
        open(3, game -> game.seats(1));
        seatLocally(node(0), 12);
        seatLocally(node(2), 6);

        eventually(() -> {
            for (int i = 0; i < 4; i++) assertSendsTo(knock(node(i % 2 * 2), node(0), ""), node(1));
        });
    }

    @Test
    void aNodeAtItsMaxInstancesPassesClientsOnUntilAllAre() {
        open(2, game -> game.seats(1).maxInstances(1).roomsOnDemand());
        node(0).create(Setup.room("first"));

        assertThat(ownerOf(join(node(0).client().room("second")))).isEqualTo(node(1));
        assertThat(refusalOf(node(0).client().room("third"))).isEqualTo(1013);
        assertThat(refusalOf(node(1).client())).isEqualTo(1013);
    }

    @Test
    void aClientThatCannotFollowIsSeatedLocallyUnlessItNamesAPlace() {
        open(2, Game.Builder::roomsOnDemand);
        long open = node(0).create(Setup.listed()).id();
        node(0).create(Setup.room("den"));

        seatLocally(node(1), 1);
        assertSendsTo(closing(new Bare(node(1), node(1), "?room=den")).answer(), node(0));
        assertSendsTo(closing(new Bare(node(1), node(1), "?instance=" + open)).answer(), node(0));
    }

    @Test
    void aReturnIsSentToTheNodeThatHoldsItsSeat() {
        open(2, Game.Builder::roomsOnDemand);
        Bare first = new Bare(node(0), node(0), "?room=den", Bare.ticket("join", 1, 1));
        long id = first.instanceId();
        first.close();

        assertSendsTo(
                closing(new Bare(node(1), node(0), "?instance=" + id, Bare.ticket("resume", 1, 2)))
                        .answer(),
                node(0));
    }

    @Test
    void aNodeThatLacksTheGameIsPassedOver() {
        Node other = start(Annex.game("annex"), this::settings);
        start(game -> game.seats(1));

        for (int i = 0; i < 3; i++) {
            Client client = join(node(1).client());
            assertThat(node(1).runs(client.instanceId())).isTrue();
        }
        assertThat(other.get("/annex/instances")).isEqualTo("[]");
    }

    @Test
    void thePagesOfEveryNodeAreAllowedOnTheOthersAndNoOthers() {
        Node node = start(game -> game);
        start(game -> game, url -> Server.builder().cluster(Redis.cluster(redis.url(), "wss://node-2.example/play/")));

        eventually(() -> assertThat(allowed(node, "https://node-2.example")).contains("https://node-2.example"));
        assertThat(allowed(node, "http://node-2.example")).isEmpty();
        assertThat(allowed(node, "https://node-3.example")).isEmpty();
    }

    private static Optional<String> allowed(Node node, String origin) {
        HttpRequest request = HttpRequest.newBuilder(URI.create(node.url() + "/hall/client.js"))
                .header("Origin", origin)
                .build();
        return HTTP.sendAsync(request, HttpResponse.BodyHandlers.discarding())
                .join()
                .headers()
                .firstValue("Access-Control-Allow-Origin");
    }
}
