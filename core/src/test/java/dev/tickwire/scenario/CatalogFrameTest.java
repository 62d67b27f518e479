package dev.tickwire.scenario;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.tickwire.Identity;
import dev.tickwire.Refusal;
import dev.tickwire.internal.engine.Parting;
import dev.tickwire.internal.replication.Moment;
import dev.tickwire.internal.replication.Wishes;
import dev.tickwire.internal.wire.catalog.CanonicalJson;
import dev.tickwire.internal.wire.catalog.Tick;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class CatalogFrameTest {
    private final Rig<Yard> rig = Rig.yard();
    private final Yard yard = rig.game;

    @Test
    void theFirstFrameHasTheInstanceThePlayerAndItsSecretsWhichNobodyElseIsSent() {
        Guest bob = rig.join("Bob");
        yard.kid("Bob").sweets = 99;
        CatalogGuest ada = rig.joinByCatalog("Ada");

        assertThat(ada.welcome.catalogJson()).isEqualTo(rig.catalog.json());
        assertThat(ada.welcome.tick()).isEqualTo(2);
        assertThat(ada.lastFrame().flags()).isEqualTo(Tick.VIEW_COMPLETE);
        assertThat(ada.all("instance").get(0).values())
                .isEqualTo(Map.of("score", 0L, "tickwire:instanceId", Rig.INSTANCE_ID));
        assertThat(ada.me().values()).containsEntry("name", "Ada");
        assertThat(ada.mirror().self().values()).isEqualTo(Map.of("sweets", 5L));
        assertThat(ada.all("player"))
                .hasSize(2)
                .allSatisfy(kid -> assertThat(kid.values()).containsOnlyKeys("name", "favourite"));
        assertThat(bob.each("player", "name")).containsExactly("Bob", "Ada");
    }

    @Test
    void aWelcomeLeavesOutAKnownCatalogAndGrantsDebugOnlyWithLeave() {
        Wishes all = new Wishes(true, true, true);
        CatalogGuest ada = rig.joinByCatalog("Ada", Identity.anonymous(), all);
        CatalogGuest bob = rig.joinByCatalog("Bob", Identity.of("bob").withDebug(), all);
        CatalogGuest eve = rig.joinByCatalog("Eve", Identity.of("eve").withDebug(), Wishes.NONE);
        rig.step(20);

        assertThat(ada.welcome.catalogJson()).isEmpty();
        assertThat(ada.welcome.catalogHash()).isEqualTo(CanonicalJson.hash(rig.catalog.json()));
        assertThat(List.of(ada, bob, eve))
                .extracting(
                        guest -> guest.welcome.capsGranted(),
                        guest -> guest.blocks(Tick.Stats.class).size(),
                        guest -> guest.blocks(Tick.Debug.class).size())
                .containsExactly(tuple(1, 1, 0), tuple(3, 1, 1), tuple(0, 0, 0));
    }

    @Test
    void aStillWorldSendsTwoEmptyFramesASecondAndAChangeOnlyItsGroup() {
        CatalogGuest ada = rig.joinByCatalog("Ada");
        rig.step(40);
        assertThat(ada.frames).extracting(Tick::tick).containsExactly(1L, 11L, 21L, 31L, 41L);
        assertThat(ada.lastFrameBytes).isEqualTo(6);

        Yard.Ball ball = yard.spawn(new Yard.Ball(1, 1));
        yard.kid("Ada").favourite = ball;
        rig.step();
        assertThat(ada.lastFrame().blocks(Tick.Entities.class).get(1).states())
                .extracting(Tick.State::values)
                .containsExactly(Map.of("favourite", ada.all("Ball").get(0).netId()));

        yard.destroy(ball);
        rig.step();
        assertThat(ada.me().values()).containsEntry("favourite", 0L);
    }

    @Test
    void aNetIdRestsForLongerThanAViewerCanBeSkippedAndASeatHeldAndIsThenUsedAgain() {
        CatalogGuest ada = rig.joinByCatalog("Ada");
        long highest = 0;
        for (int tick = 0; tick < 1000; tick++) {
            ada.ready = tick % 199 == 0 || tick > 800;
            yard.world().all(Yard.Ball.class).forEach(yard::destroy);
            yard.spawn(new Yard.Ball(tick, 0));
            rig.step();
            highest = Math.max(highest, ada.all("Ball").get(0).netId());
            if (ada.ready) assertThat(ada.xs("Ball")).containsExactly((double) tick);
        }
        assertThat(ada.closeCode).isZero();
        assertThat(highest).isBetween((10L + 30) * 20, 850L);
    }

    @Test
    void anInstanceStopsKeepingAWireThatNobodyIsOnAndTakesItUpAfresh() {
        rig.join("Bob");
        CatalogGuest ada = rig.joinByCatalog("Ada");
        ada.connection.end(Parting.FAREWELL);
        rig.step();

        CatalogGuest eve = rig.joinByCatalog("Eve");

        assertThat(eve.mirror().entities()).as("Ada's netId is not resting").containsOnlyKeys(1L, 2L, 3L);
    }

    @Test
    void aLargeViewIsFilledNearestFirstAndSaysWhenItIsComplete() {
        rig.join("Bob");
        for (int x = 4999; x >= 0; x--) {
            yard.spawn(new Yard.Ball(x, 0));
            yard.spawn(new Yard.Ball(x, 0));
        }
        CatalogGuest ada = rig.joinByCatalog("Ada");
        List<Double> first = ada.xs("Ball");
        assertThat(first).hasSizeBetween(2000, 4000).allMatch(x -> x <= first.size() / 2.0);

        rig.step(3);
        assertThat(ada.frames)
                .extracting(frame -> frame.has(Tick.VIEW_COMPLETE))
                .containsExactly(false, false, true);
        assertThat(ada.all("Ball")).hasSize(10_000);
    }

    @Test
    void aFrameThatWouldBeTooLargeGivesWayToAResetAndAFreshFill() {
        CatalogGuest ada = rig.joinByCatalog("Ada");
        for (int i = 0; i < 50; i++) yard.spawn(new Yard.Sign(""));
        rig.step();
        long ownNetId = ada.me().netId();

        String text = "a".repeat(100_000);
        yard.world().all(Yard.Sign.class).forEach(sign -> sign.text = text);
        yard.events().toAll(new Yard.Shout("still here"));
        rig.step();

        assertThat(ada.lastFrame().flags()).isEqualTo(Tick.RESET);
        assertThat(ada.me().netId()).isEqualTo(ownNetId);
        assertThat(ada.mirror().self().values()).containsKey("sweets");
        assertThat(ada.heard("Shout")).hasSize(1);
        rig.step(50);
        assertThat(ada.all("Sign"))
                .hasSize(50)
                .allMatch(sign -> sign.values().get("text").equals(text));
    }

    @Test
    void aViewerWhosePingsFallBehindIsSkippedUntilTheyCatchUp() {
        CatalogGuest ada = rig.joinByCatalog("Ada");
        yard.whenTicked = () -> yard.score++;
        ada.connection.applied(1);
        rig.step(60);
        assertThat(ada.mirror().tick()).isEqualTo(1 + 26 + 1);

        ada.connection.applied(ada.mirror().tick());
        ada.connection.applied(1);
        rig.step();
        assertThat(ada.all("instance").get(0).values()).containsEntry("score", 61L);

        rig.step(200);
        assertThat(ada.closeCode).isEqualTo(1013);
    }

    @Test
    void eventsOfSkippedTicksComeInOrderAfterTheCountOfThoseLost() {
        CatalogGuest ada = rig.joinByCatalog("Ada");
        ada.ready = false;
        for (int i = 0; i < 4100; i++) {
            yard.events().toAll(new Yard.Shout("" + i));
            if (i % 1000 == 0) rig.step();
        }
        ada.ready = true;
        rig.step();

        assertThat(ada.events().get(0).values()).isEqualTo(Map.of("count", 4L));
        assertThat(ada.heard("Shout"))
                .extracting(values -> values.get("text"))
                .isEqualTo(IntStream.range(0, 4096).mapToObj(i -> "" + i).toList());
    }

    @Test
    void aGamesOwnBytesReachCatalogClientsAloneAndThoseThatOverflowAFrameAreCounted() {
        Guest bob = rig.join("Bob");
        CatalogGuest ada = rig.joinByCatalog("Ada");
        CatalogGuest eve = rig.joinByCatalog("Eve");
        byte[] bytes = {1, 2, 3};
        yard.events().bytesTo(yard.kid("Ada"), 300, bytes);
        bytes[0] = 9;
        for (int i = 0; i < 5000; i++) yard.events().bytesToAll(7, new byte[2000]);
        rig.step();

        assertThat(ada.blocks(Tick.Ext.class).get(0))
                .extracting(Tick.Ext::appTypeId, Tick.Ext::bytes)
                .containsExactly(300L, new byte[] {1, 2, 3});
        assertThat(eve.blocks(Tick.Ext.class)).isNotEmpty().allMatch(ext -> ext.appTypeId() == 7);
        assertThat(eve.heard("EventsLost"))
                .containsExactly(
                        Map.of("count", 5000L - eve.blocks(Tick.Ext.class).size()));
        assertThat(bob.events).isEmpty();
        assertThatIllegalArgumentException()
                .isThrownBy(() -> yard.events().bytesToAll(0, new byte[65_537]))
                .withMessageContaining("65536");
    }

    @Test
    void anOverloadIsFlaggedWithTheTruePeriodAndEndsWithTheNominalOne() {
        CatalogGuest ada = rig.joinByCatalog("Ada");
        rig.engine.noteTicksGivenUp();
        for (int i = 0; i < 40; i++) {
            rig.nanos += 80_000_000;
            rig.step();
        }

        int complete = Tick.VIEW_COMPLETE;
        assertThat(ada.frames.subList(1, 21))
                .allMatch(frame ->
                        frame.flags() == (complete | Tick.OVERLOAD | Tick.PERIOD) && frame.periodUs() == 80_000);
        assertThat(ada.frames.subList(21, 23))
                .extracting(Tick::flags, Tick::periodUs)
                .containsExactly(tuple(complete | Tick.PERIOD, 50_000L), tuple(complete, 0L));
        rig.nanos += 1_234_000;
        assertThat(ada.connection.now()).isEqualTo(new Moment(41, 1234));
    }

    @Test
    void aKickedClientGetsItsLastEventsOnATickThatStillRises() {
        CatalogGuest ada = rig.joinByCatalog("Ada");
        CatalogGuest bob = rig.joinByCatalog("Bob");
        yard.whenLeft = kid -> yard.players().forEach(other -> {
            yard.events().to(other, new Yard.Shout("bye"));
            yard.seats().kick(other, 4321, "over");
        });
        yard.score++;
        yard.end("done");
        rig.step();

        assertThat(ada.closeCode).isEqualTo(1000);
        assertThat(bob.heard("Shout")).hasSize(1);
        assertThat(bob.closeCode).isEqualTo(4321);
    }

    @Test
    void aKickWithNoReasonSendsNothing() {
        CatalogGuest ada = rig.joinByCatalog("Ada");
        yard.events().toAll(new Yard.Shout("once"));
        assertThatThrownBy(() -> yard.seats().kick(yard.kid("Ada"), 4100, null)).hasMessage("reason");
        rig.step();

        assertThat(ada.heard("Shout")).hasSize(1);
    }

    @Test
    void aRefusedJoinGetsTheGamesCodeOrElseItsWiresOwn() {
        rig.join("Host");
        yard.whenJoined = name -> {
            throw name.equals("Eve") ? new Refusal(4444, "banned") : new Refusal("no");
        };
        assertThat(List.of(
                        rig.joinByCatalog("Ada").closeCode,
                        rig.join("Ada").closeCode,
                        rig.joinByCatalog("Eve").closeCode,
                        rig.join("Eve").closeCode))
                .containsExactly(4100, 4003, 4444, 4444);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> new Refusal(4003, "no"))
                .withMessageContaining("4100 to 4899");
    }
}
