package dev.tickwire.redis.drill;

import static dev.tickwire.redis.Await.eventually;
import static dev.tickwire.redis.drill.Crowd.awaitAll;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.tickwire.Disposal;
import dev.tickwire.client.JoinException;
import dev.tickwire.client.Status;
import dev.tickwire.client.Wire;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;

/**
 * Three node processes and a real Redis, under bots that keep joining. Any drill can run alone: the order only saves starting nodes,
 * and warms them before the race.
 */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class DrillTest {
    private static final int RACERS = 200;
    private static final int TRY_LATER = 1013;
    private static final int OUT_OF_DATE = 4901;
    private static final int SEAT_GONE = 4903;
    private static final List<Integer> LOST_LINK = List.of(1006, 4001, 4002);

    private static Fleet fleet;
    private static int drills;

    private final Crowd crowd = new Crowd(fleet);
    private final Verdicts verdicts = new Verdicts(fleet, crowd);
    private List<Household> households;
    private Roamers roamers;

    @BeforeAll
    static void startRedis() throws IOException {
        fleet = new Fleet();
    }

    @BeforeEach
    void fillTheNodes() {
        fleet.mend();
        drills++;
        households = fleet.nodes().stream()
                .map(node -> Household.settleOn(node, "home-" + drills + "-" + node.name, crowd, fleet.balancerUrl()))
                .toList();
        List<Wish> homes = households.stream()
                .flatMap(household -> Stream.of(household.room(), household.table()))
                .toList();
        roamers = new Roamers(crowd, fleet.balancerUrl(), homes);
        roamers.awaitVisits();
    }

    @AfterEach
    void sendEveryoneHome() {
        if (roamers != null) roamers.stop();
        crowd.close();
    }

    @AfterAll
    static void stopEverything() throws IOException {
        if (fleet != null) fleet.close();
    }

    @Test
    @Order(1)
    void restartingRedisEmptyDisturbsNobodyAndLosesNoRoom() {
        fleet.redis.kill();
        try {
            for (NodeProcess node : fleet.nodes()) {
                assertThat(refusalOf(crowd.knock(node.url(), Wish.forRoom("new")))
                                .code())
                        .isEqualTo(TRY_LATER);
            }
            households.forEach(household -> household.all().forEach(Bot::awaitMove));
        } finally {
            fleet.redis.restart();
        }

        // The nodes come back one by one, and the first must not make the rooms of the rest.
        assertThat(visitEachRoomThroughEachNode(households)).allMatch(this::isInItsHouseholdsRoom);
        assertAllIsWell(households, List.of());
    }

    @Test
    @Order(2)
    void racingJoinsToOneNameLandInOneInstance() {
        List<Bot> seated = race(Match.Kind.HALL, "great hall");

        assertThat(seated).hasSize(RACERS);
        assertOneInstanceHoldsThemAll(seated);
        assertAllIsWell(households, List.of());
    }

    @Test
    @Order(3)
    void racingJoinsTakeNoMoreSeatsThanThereAre() {
        List<Bot> seated = race(Match.Kind.BOOTH, "small booth");

        assertThat(seated).hasSize(Match.Kind.BOOTH.seats);
        assertOneInstanceHoldsThemAll(seated);
        assertAllIsWell(households, List.of());
    }

    @Test
    @Order(4)
    void aNodeThatWakesPastItsLeaseGivesUpOnlyTheRoomThatWasTaken() throws IOException {
        Household sleepers = households.get(0);
        NodeProcess paused = sleepers.node();
        paused.pause();
        verdicts.noteStruck(paused);

        Bot heir = crowd.settle(households.get(1).node().url(), sleepers.room()).join();
        assertThat(heir.node()).isNotEqualTo(paused.name);
        // These wait in its backlog, so they are the first thing that it sees, while it still has its own room of that
        // name.
        List<CompletableFuture<Bot>> early = Stream.of(Wire.values())
                .map(wire -> crowd.visit(paused.url(), sleepers.room().on(wire)))
                .toList();
        heir.awaitMove();
        paused.wake();

        assertThat(awaitAll(early)).extracting(Bot::instanceId).containsOnly(heir.instanceId());
        sleepers.inRoom().forEach(DrillTest::assertIsToldThatItsSeatIsGone);
        eventually(() -> assertThat(paused.journal.all())
                .filteredOn(entry -> entry.id() == sleepers.roomId())
                .extracting(Journal.Entry::ending)
                .containsExactly(Disposal.Reason.ROOM_LOST));
        verdicts.noteRecovered(paused);
        sleepers.atTable().forEach(Bot::awaitMove);
        heir.awaitMove();
        assertAllIsWell(households.subList(1, 3), with(LOST_LINK, SEAT_GONE));
    }

    @Test
    @Order(5)
    void killingANodeFreesItsRoomAndTellsItsPlayers() {
        Household doomed = households.get(0);
        List<Household> survivors = households.subList(1, 3);
        doomed.node().kill();
        verdicts.noteStruck(doomed.node());

        doomed.all().forEach(DrillTest::assertIsToldThatItsSeatIsGone);
        List<Bot> heirs = awaitAll(fleet.nodes().stream()
                .map(node -> crowd.settle(node.url(), doomed.room()))
                .toList());

        assertThat(heirs).extracting(Bot::instanceId).containsOnly(heirs.get(0).instanceId());
        assertAllIsWell(survivors, LOST_LINK);
    }

    @Test
    @Order(6)
    void aRollingRestartToANewSchemaCutsNoMatch() {
        for (Household household : households) {
            NodeProcess old = household.node();
            old.terminate();
            for (Bot bot : household.all()) {
                eventually(() -> assertThat(bot.client.latest().instance().getBoolean("draining"))
                        .isTrue());
            }
            assertEachVersionIsSeatedThroughEachNode(old);
            playToTheEnd(household);
            old.awaitExit();
            assertThat(old.journal.all())
                    .extracting(Journal.Entry::ending)
                    .as("how the instances of %s ended", old)
                    .contains(Disposal.Reason.ENDED)
                    .doesNotContainNull()
                    .doesNotContain(Disposal.Reason.SHUTDOWN, Disposal.Reason.FAILED);

            fleet.replace(old, Version.NEW);
            roamers.useVersions(List.of(Version.values()));
            roamers.awaitVisits();
        }

        assertThat(refusalOf(crowd.insist(fleet.balancerUrl(), Wish.forPool("open")))
                        .code())
                .isEqualTo(OUT_OF_DATE);
        roamers.useVersions(List.of(Version.NEW));
        assertAllIsWell(List.of(), with(LOST_LINK, 1001, OUT_OF_DATE));
    }

    /** Returns those that got in. The rest were told that the room is full. */
    private List<Bot> race(Match.Kind kind, String room) {
        List<NodeProcess> nodes = fleet.nodes();
        List<CompletableFuture<Optional<Bot>>> racers = IntStream.range(0, RACERS)
                .mapToObj(i -> crowd.insist(
                                nodes.get(i % 3).url(),
                                Wish.forRoom(kind, room).on(i % 2 == 0 ? Wire.PACKED : Wire.CATALOG),
                                refusal -> !saysFull(refusal))
                        .handle((bot, failure) -> {
                            if (failure != null)
                                assertThat(Crowd.refusalIn(failure)).matches(DrillTest::saysFull);
                            return Optional.ofNullable(bot);
                        }))
                .toList();
        return awaitAll(racers).stream().flatMap(Optional::stream).toList();
    }

    private static boolean saysFull(JoinException refusal) {
        return refusal.code() == TRY_LATER && refusal.reason().contains("seats are taken");
    }

    private static void assertOneInstanceHoldsThemAll(List<Bot> seated) {
        Bot first = seated.get(0);
        assertThat(seated).extracting(Bot::instanceId).containsOnly(first.instanceId());
        awaitAll(seated.stream().map(bot -> bot.play(1)).toList());
        eventually(() -> {
            assertThat(first.client.latest().players()).hasSameSizeAs(seated);
            assertThat(fleet.nodes().stream().flatMap(node -> node.journal.all().stream()))
                    .filteredOn(entry -> entry.room().equals(first.wish.room()))
                    .containsExactly(new Journal.Entry(first.instanceId(), first.wish.room(), seated.size(), null));
        });
        seated.forEach(Bot::leave);
    }

    private List<Bot> visitEachRoomThroughEachNode(List<Household> hosts) {
        return awaitAll(hosts.stream()
                .flatMap(host -> fleet.nodes().stream().map(node -> crowd.visit(node.url(), host.room())))
                .toList());
    }

    private boolean isInItsHouseholdsRoom(Bot bot) {
        return households.stream().anyMatch(host -> host.room().equals(bot.wish) && host.roomId() == bot.instanceId());
    }

    /** A new player may knock even on the node that drains, and is seated on one that doesn't. */
    private void assertEachVersionIsSeatedThroughEachNode(NodeProcess draining) {
        List<NodeProcess> open =
                fleet.nodes().stream().filter(node -> node != draining).toList();
        for (Version version :
                open.stream().map(node -> node.version).distinct().toList()) {
            List<Bot> seated = awaitAll(fleet.nodes().stream()
                    .map(node -> crowd.visit(node.url(), Wish.forPool("open").builtFor(version)))
                    .toList());
            assertThat(seated)
                    .extracting(Bot::node)
                    .isSubsetOf(open.stream()
                            .filter(node -> node.version == version)
                            .map(node -> node.name)
                            .toList());
            if (version == Version.NEW)
                assertThat(seated)
                        .allMatch(bot -> bot.client.latest().instance().getInt("weather") == 7);
        }
    }

    private static void playToTheEnd(Household household) {
        household.all().forEach(Bot::awaitMove);
        awaitAll(List.of(
                household.inRoom().get(0).client.send("finish"),
                household.atTable().get(0).client.send("finish")));
        assertThat(household.all()).allMatch(bot -> bot.awaitEnd().reason().equals(Match.FINISHED));
    }

    private static void assertIsToldThatItsSeatIsGone(Bot bot) {
        assertThat(bot.awaitEnd().code()).as("the close of %s", bot).isEqualTo(SEAT_GONE);
        assertThat(bot.client.status()).isEqualTo(Status.SEAT_LOST);
    }

    /** @param excusedCodes what the drill may have cost a join, besides being told to try later */
    private void assertAllIsWell(List<Household> healthy, List<Integer> excusedCodes) {
        roamers.awaitVisits();
        roamers.awaitStop();
        healthy.forEach(household -> household.all().forEach(Bot::awaitMove));
        verdicts.assertNoTwinRooms();
        verdicts.assertEachListingIsTrue();
        verdicts.assertNobodyOnAHealthyNodeWasDisturbed();
        verdicts.assertNoNodeLoggedAnError();
        assertThat(roamers.refusals())
                .filteredOn(refusal -> refusal.code() != TRY_LATER && !excusedCodes.contains(refusal.code()))
                .extracting(JoinException::getMessage)
                .isEmpty();
    }

    private static JoinException refusalOf(CompletableFuture<Bot> join) {
        Throwable failure = catchThrowable(join::join);
        assertThat(failure).as("the join's refusal").isNotNull();
        return Crowd.refusalIn(failure);
    }

    private static List<Integer> with(List<Integer> codes, Integer... more) {
        List<Integer> all = new ArrayList<>(codes);
        all.addAll(List.of(more));
        return all;
    }
}
