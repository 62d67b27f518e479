package dev.tickwire.redis;

import static dev.tickwire.redis.Await.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tickwire.Disposal;
import dev.tickwire.Game;
import dev.tickwire.Setup;
import dev.tickwire.client.Client;
import dev.tickwire.server.Server;
import java.time.Duration;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** One node runs on, with its players, while it alone can't reach Redis. */
class PartitionTest extends ClusterSite {
    private Node cutOff;
    private Node healthy;

    @BeforeEach
    void startTwoNodes() {
        redis.call("ACL", "SETUSER", "far", "on", ">word", "~*", "+@all");
        String asFar = redis.url().replace("//", "//far:word@");
        cutOff = start(
                Game.Builder::roomsOnDemand,
                url -> Server.builder().cluster(Redis.cluster(asFar, url).lease(Duration.ofSeconds(3))));
        healthy = start(Game.Builder::roomsOnDemand);
    }

    private void cut() {
        redis.call("ACL", "SETUSER", "far", "off");
        redis.call("CLIENT", "KILL", "USER", "far");
    }

    private void mend() {
        redis.call("ACL", "SETUSER", "far", "on");
    }

    @Test
    void aRoomThatWasTakenMeanwhileEndsAndTheOthersAreKept() {
        Client inDen = join(cutOff.client().room("den"));
        Client inLoft = join(cutOff.client().room("loft"));
        long listed = cutOff.create(Setup.listed()).id();
        cut();

        eventually(() -> assertThat(knock(healthy, healthy, "?room=den"))
                .isEqualTo(new Bare.Answer(1013, "the node that has this seat is out of touch for now")));
        eventually(() -> assertThat(healthy.listed()).isEmpty());
        eventually(() -> healthy.create(Setup.room("den")));
        assertThat(refusalOf(cutOff.client().room("den"))).isEqualTo(1013);
        mend();

        assertThat(inDen.closed().join().code()).isEqualTo(4903);
        eventually(() -> assertThat(endings).containsExactly(new Hall.Ending("den", Disposal.Reason.ROOM_LOST)));
        eventually(() -> assertSendsTo(knock(cutOff, cutOff, "?room=den"), healthy));
        eventually(() -> assertSendsTo(knock(healthy, healthy, "?room=loft"), cutOff));
        eventually(() -> assertThat(healthy.listed()).containsExactly(listed));
        assertPlays(inLoft);
    }

    @Test
    void aSecretThatTookASeatElsewhereLosesItsOldOne() {
        Bare stranded = closing(new Bare(cutOff, cutOff, "?room=den", Bare.ticket("join", 1, 1)));
        stranded.instanceId();
        Client neighbour = join(cutOff.client().room("den"));
        cut();

        eventually(() -> closing(new Bare(healthy, healthy, "?room=attic", Bare.ticket("join", 1, 2)))
                .instanceId());
        mend();

        assertThat(stranded.closed.join()).isEqualTo(4903);
        assertPlays(neighbour);
    }
}
