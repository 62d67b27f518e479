package dev.tickwire.internal.redis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import dev.tickwire.internal.cluster.ClusterSettings;
import dev.tickwire.internal.cluster.Membership;
import dev.tickwire.internal.cluster.PublicUrl;
import dev.tickwire.redis.RedisProcess;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** Takes two nodes through their registrations a script at a time, in an order that real ones would seldom hit. */
class EnrolmentTest {
    private static final Status STATUS = new Status(0, true, false, 0, 0, Map.of("hall", new Status.Game("0", true)));
    private static final String DEN = "d".repeat(FactKeys.LENGTH);

    private final RedisProcess redis = RedisProcess.start();
    private final List<Node> nodes = new ArrayList<>();

    private final class Node {
        final PublicUrl url;
        final Enrolment enrolment;
        NodeTable known = NodeTable.EMPTY;
        Registration registration;

        Node(String host) {
            url = PublicUrl.parse("http://" + host);
            enrolment = new Enrolment(RedisUrl.parse(redis.url()), settings(url, Duration.ofHours(1)));
            nodes.add(this);
            begin();
            complete();
        }

        void begin() {
            registration = enrolment.begin(STATUS, known);
        }

        void complete(String... rooms) {
            List<Ledger.Change> changes = new ArrayList<>();
            for (String room : rooms)
                changes.add(new Ledger.Change(room, Fact.exclusive(() -> {}).value(), true));
            run(Script.REPORT, Map.of("changes", changes, "kept", List.of(), "status", STATUS, "completes", true));
        }

        void readNodes() {
            known = NodeTable.of(run(Script.NODES, Map.of()), url);
        }

        String askFor(String room) {
            return Registration.verdictOf(run(
                    Script.SEAT,
                    Map.of("game", "hall", "room", room, "makes", true, "claims", List.of(), "status", STATUS)));
        }

        private JsonNode run(Script script, Map<String, ?> arguments) {
            return registration.run(script, arguments).join();
        }
    }

    private static ClusterSettings settings(PublicUrl url, Duration lease) {
        return new ClusterSettings(settings -> Membership.NONE, url, "tickwire:", lease);
    }

    @AfterEach
    void closeAll() {
        nodes.forEach(node -> node.enrolment.close());
        redis.close();
    }

    @Test
    void theFirstNodeBackAtAnEmptyRedisIsWaitedForUntilItHasSaidItsRooms() {
        Node slow = new Node("slow.test");
        Node quick = new Node("quick.test");
        nodes.forEach(Node::readNodes);
        redis.call("FLUSHALL");

        assertIsWaitedFor(slow, quick);
    }

    @Test
    void soIsOneThatAnOldSnapshotNeverHeardOf() {
        Node quick = new Node("quick.test");
        redis.call("SAVE");
        Node slow = new Node("slow.test");
        nodes.forEach(Node::readNodes);
        redis.restart();

        assertIsWaitedFor(slow, quick);
    }

    private static void assertIsWaitedFor(Node slow, Node quick) {
        slow.begin();
        quick.begin();
        quick.complete();
        assertThat(quick.askFor(DEN)).isEqualTo("unsettled");

        slow.complete(DEN);
        assertThat(quick.askFor(DEN)).isEqualTo("moved");
    }

    @Test
    void aNodeWaitsOutItsDeadPredecessorByThatOnesLease() {
        RedisUrl url = RedisUrl.parse(redis.url());
        PublicUrl self = PublicUrl.parse("http://one.test");
        try (Enrolment predecessor = new Enrolment(url, settings(self, Duration.ofSeconds(6)))) {
            predecessor.begin(STATUS, NodeTable.EMPTY);
        }
        Keeper successor = new Keeper(url, settings(self, Duration.ofSeconds(1)), () -> STATUS, () -> {});
        try {
            assertThatCode(successor::start).doesNotThrowAnyException();
        } finally {
            successor.close();
        }
    }

    @Test
    void aNodeThatOnlyReconnectsHoldsNobodyUp() {
        Node reconnecting = new Node("one.test");
        Node other = new Node("other.test");
        nodes.forEach(Node::readNodes);

        reconnecting.begin();

        assertThat(other.askFor(DEN)).isEqualTo("here");
    }
}
