package dev.tickwire.redis;

import static dev.tickwire.redis.Await.eventually;
import static dev.tickwire.redis.Await.persist;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tickwire.InstanceHandle;
import dev.tickwire.Setup;
import dev.tickwire.client.Client;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What Redis may do to two healthy nodes, each of which has a room and a listed instance. */
class OutageTest extends ClusterSite {
    private Client inDen;
    private Client inLoft;
    private long firstListed;
    private long secondListed;

    @BeforeEach
    void fillTwoNodes() {
        open(2, game -> game.seats(100).roomsOnDemand());
        inDen = join(node(0).client().room("den"));
        inLoft = join(node(1).client().room("loft"));
        firstListed = node(0).create(Setup.listed()).id();
        secondListed = node(1).create(Setup.listed()).id();
        // By now each has heard of the other, which takes up to a second.
        for (Node node : nodes) eventually(() -> assertThat(node.listed()).hasSize(2));
    }

    /** Until the directory is whole a join may be refused, but it must never be given a twin. */
    private void assertRecovers() {
        for (int turn = 0; turn < 2; turn++) {
            Node node = node(turn);
            Client elsewhere = turn == 0 ? inLoft : inDen;
            String room = turn == 0 ? "loft" : "den";
            assertThat(persist(() -> join(node.client().room(room))).instanceId())
                    .isEqualTo(elsewhere.instanceId());
            eventually(() -> assertThat(node.listed()).containsExactly(firstListed, secondListed));
        }
        assertPlays(inDen);
        assertPlays(inLoft);
    }

    @Test
    void withRedisDownGamesAndReturnsGoOnAndJoinsAreToldToTryLater() {
        Bare dropped = new Bare(node(0), node(0), "?room=den", Bare.ticket("join", 1, 1));
        String query = "?instance=" + dropped.instanceId();
        assertSendsTo(knock(node(1), node(0), "?room=den"), node(0));
        redis.kill();
        dropped.close();

        assertPlays(inDen);
        assertThat(knock(node(0), node(0), "?room=attic"))
                .isEqualTo(new Bare.Answer(1013, "the cluster's directory is out of reach for now"));
        assertThat(refusalOf(node(1).client())).isEqualTo(1013);
        assertThatThrownBy(() -> node(0).create(Setup.room("attic")))
                .hasCauseInstanceOf(IllegalStateException.class)
                .hasMessageContaining("out of reach");
        eventually(() -> assertThat(node(1).listed()).containsExactly(secondListed));
        assertThat(closing(new Bare(node(1), node(1), "")).instanceId()).isEqualTo(secondListed);
        assertSendsTo(
                closing(new Bare(node(1), node(0), query, Bare.ticket("resume", 1, 2)))
                        .answer(),
                node(0));
        assertThat(closing(new Bare(node(0), node(0), query, Bare.ticket("resume", 1, 3)))
                        .instanceId())
                .isEqualTo(inDen.instanceId());

        redis.restart();
        assertRecovers();
        assertThat(endings).isEmpty();
    }

    @Test
    void aClaimThatRedisMakesTooLateIsTakenBack() {
        redis.call("CLIENT", "PAUSE", "60000", "WRITE");
        assertThat(refusalOf(node(0).client().room("attic"))).isEqualTo(1013);
        assertPlays(inDen);
        redis.call("CLIENT", "UNPAUSE");

        assertRecovers();
        eventually(() -> node(1).create(Setup.room("attic")));
        assertThat(endings).isEmpty();
    }

    @Test
    void flushedKeysAndScriptsAndCutConnectionsAreMadeGood() {
        redis.call("FLUSHALL");
        assertRecovers();
        redis.call("SCRIPT", "FLUSH");
        assertRecovers();
        redis.call("CLIENT", "KILL", "TYPE", "normal");
        assertRecovers();
        assertThat(endings).isEmpty();
    }

    @Test
    void aStaleSnapshotBringsBackNoRoomAndLosesNone() {
        InstanceHandle moved = node(0).create(Setup.room("attic"));
        InstanceHandle ghost = node(0).create(Setup.listed());
        redis.call("SAVE");
        moved.end("over");
        ghost.end("over");
        eventually(() -> assertThat(endings).hasSize(2));
        long attic = persist(() -> node(1).create(Setup.room("attic"))).id();

        redis.restart();
        assertRecovers();
        assertThat(join(node(0).client().room("attic")).instanceId()).isEqualTo(attic);
        assertThat(endings).hasSize(2);
    }

    @Test
    void aFullRedisRefusesJoinsAndDisturbsNobody() {
        redis.call("CONFIG", "SET", "maxmemory", "1");
        eventually(() -> assertThat(refusalOf(node(0).client().room("den"))).isEqualTo(1013));
        assertPlays(inDen);

        redis.call("CONFIG", "SET", "maxmemory", "0");
        assertRecovers();
        assertThat(endings).isEmpty();
    }
}
