package dev.tickwire.scenario;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.tickwire.Player;
import dev.tickwire.View;
import dev.tickwire.internal.wire.catalog.Segment;
import dev.tickwire.internal.wire.catalog.Tick;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class SecretsTest {
    private static final int RED = 0;
    private static final int BLUE = 1;

    private final Rig<Heist> rig = Heist.rig(View.everything());
    private final Heist game = rig.game;

    @ParameterizedTest
    @EnumSource
    void aSwitchOfTeamsIsSentThoughNoValueChanges(Eye.Wire wire) {
        Eye ada = new Eye(rig, wire, RED);
        Eye bob = new Eye(rig, wire, BLUE);
        ada.agent.ammo = 7;
        game.put(new Heist.Mine(), 10, RED, 0);
        rig.step(2);
        Map<String, Object> zeros = Map.of("trusted", false, "ammo", 0, "pin", 0);
        assertThat(bob.sees("player").get(1)).containsAllEntriesOf(zeros);
        assertThat(bob.tags("Mine")).isEmpty();

        bob.agent.team = RED;
        rig.step();
        assertThat(bob.sees("player").get(1)).containsAllEntriesOf(Map.of("trusted", true, "ammo", 7, "pin", 1234));
        assertThat(bob.tags("Mine")).containsExactly(10);

        bob.setReady(false);
        bob.agent.team = BLUE;
        rig.step(3);
        bob.setReady(true);
        rig.step();
        assertThat(bob.sees("player").get(1)).containsAllEntriesOf(zeros);
        assertThat(bob.tags("Mine")).isEmpty();
    }

    @ParameterizedTest
    @EnumSource
    void eachViewerHoldsJustWhatItMayThroughSwitchesSkipsAndResumes(Eye.Wire wire) {
        List<Eye> eyes =
                IntStream.range(0, 4).mapToObj(i -> new Eye(rig, wire, i % 2)).toList();
        HeistPlay play = new HeistPlay(game, 5, 100, RED, BLUE);
        for (int tick = 0; tick < 150; tick++) {
            play.stirHiding();
            play.stirOpen(false);
            for (Heist.Safe safe : game.world().all(Heist.Safe.class)) {
                safe.papers = play.oneIn(3) ? "note " + tick : safe.papers;
                safe.guard = play.oneIn(3) ? play.anyMine() : safe.guard;
            }
            for (Heist.Mine mine : game.world().all(Heist.Mine.class)) {
                mine.exposed ^= play.oneIn(10);
                mine.casing = "";
            }
            for (Eye eye : eyes) {
                if (play.oneIn(6)) eye.agent.team = play.anyTeam();
                if (play.oneIn(3)) eye.agent.ammo++;
                eye.agent.cloaked ^= play.oneIn(8);
                eye.setReady(!play.oneIn(4));
            }
            if (play.oneIn(6)) eyes.get(play.below(4)).resume();
            else rig.step();
            eyes.stream().filter(Eye::isReady).forEach(this::checkAgainstTheGame);
        }
    }

    private void checkAgainstTheGame(Eye eye) {
        int team = eye.agent.team;
        Map<Integer, Map<String, Object>> players = eye.sees("player");
        Map<Integer, Map<String, Object>> mines = eye.sees("Mine");
        Map<Integer, Map<String, Object>> safes = eye.sees("Safe");
        Map<Integer, Map<String, Object>> darts = eye.sees("Dart");
        for (Heist.Agent agent : game.players()) {
            Map<String, Object> seen = players.remove(agent.tag);
            assertThat(seen != null).isEqualTo(agent.team == team || !agent.cloaked);
            if (seen != null) assertThat(seen).containsEntry("ammo", agent.team == team ? agent.ammo : 0);
        }
        for (Heist.Safe safe : game.world().all(Heist.Safe.class)) {
            boolean trusts = safe.team == team;
            Map<String, Object> seen = safes.remove(safe.tag);
            assertThat(seen)
                    .containsAllEntriesOf(
                            Map.of("trusted", trusts, "papers", trusts ? safe.papers : "", "dents", safe.dents));
            if (!trusts || !game.world().contains(safe.guard)) assertThat(seen).containsEntry("guard", 0);
            else if (mines.containsKey(safe.guard.tag))
                assertThat(seen)
                        .containsEntry("guard", mines.get(safe.guard.tag).get("id"));
        }
        for (Heist.Mine mine : game.world().all(Heist.Mine.class)) {
            Map<String, Object> seen = mines.remove(mine.tag);
            assertThat(seen != null).isEqualTo(mine.team == team || mine.exposed);
            if (seen != null) assertThat(seen).containsEntry("fuse", mine.team == team ? mine.fuse : 0);
        }
        for (Heist.Dart dart : game.world().all(Heist.Dart.class)) {
            assertThat(darts.remove(dart.tag) != null).isEqualTo(dart.team == team);
        }
        assertThat(List.of(players, mines, safes, darts))
                .as("what is held and gone")
                .allMatch(Map::isEmpty);
    }

    @ParameterizedTest
    @EnumSource
    void aCommandNamesOnlyWhatItsSenderCanSeeByAnIdThatOutlastsADrop(Eye.Wire wire) {
        Eye ada = new Eye(rig, wire, RED);
        game.put(new Heist.Mine(), 10, RED, 0);
        Heist.Mine second = game.put(new Heist.Mine(), 11, RED, 0);
        rig.step();
        int id = (int) ada.sees("Mine").get(11).get("id");
        ada.drop();
        game.destroy(game.world().all(Heist.Mine.class).iterator().next());
        ada.resume();

        ada.probe(id);
        rig.step();
        assertThat(ada.agent.found).isEqualTo(11);

        second.team = BLUE;
        ada.probe(id);
        rig.step();
        assertThat(ada.agent.found).isEqualTo(-1);
    }

    @ParameterizedTest
    @EnumSource
    void anIdLastsWhileThousandsOfOthersComeAndGo(Eye.Wire wire) {
        Eye ada = new Eye(rig, wire, RED);
        Heist.Mine kept = game.put(new Heist.Mine(), 1, RED, 0);
        rig.step();
        Object id = ada.sees("Mine").get(1).get("id");
        kept.team = BLUE;
        for (int round = 0; round < 6; round++) {
            List<Heist.Mine> mines = IntStream.range(2, 500)
                    .mapToObj(tag -> game.put(new Heist.Mine(), tag, RED, 0))
                    .toList();
            rig.step();
            mines.forEach(game::destroy);
        }
        kept.team = RED;
        rig.step();
        assertThat(ada.sees("Mine").get(1)).containsEntry("id", id);
    }

    @ParameterizedTest
    @EnumSource
    void oneThatIsSpawnedAgainWhileAViewerIsSkippedMatchesItsEvent(Eye.Wire wire) {
        Eye ada = new Eye(rig, wire, RED);
        Heist.Mine mine = game.put(new Heist.Mine(), 1, RED, 0);
        rig.step();
        ada.setReady(false);
        game.destroy(mine);
        rig.step();
        game.events().toAll(new Heist.Tip(0, mine));
        game.spawn(mine);
        ada.setReady(true);
        rig.step();
        assertThat(ada.tips().get(0))
                .containsEntry("mine", ada.sees("Mine").get(1).get("id"));
    }

    @Test
    void aCatalogClientLearnsNothingOfTheCourseBeforeTheRevealAndFollowsItAfter() {
        Eye bob = new Eye(rig, Eye.Wire.CATALOG, BLUE);
        Heist.Mine mine = game.put(new Heist.Mine(), 1, RED, 0);
        for (int tick = 1; tick <= 40; tick++) {
            mine.x = 3.3 * tick;
            mine.exposed = tick >= 20;
            if (tick == 5) game.world().teleport(mine);
            rig.step();
            if (mine.exposed) assertThat(bob.catalog().xs("Mine").get(0)).isCloseTo(mine.x, within(0.06));
        }
        Segment first = bob.catalog().blocks(Tick.Entities.class).stream()
                .filter(block -> block.archetype().name().equals("Mine"))
                .findFirst()
                .orElseThrow()
                .enters()
                .get(0)
                .segment();
        assertThat(first.position()[0]).isCloseTo(66, within(0.06));
        assertThat(first.velocity()).containsOnly(0);
        assertThat(first.epoch()).isZero();
    }

    @ParameterizedTest
    @EnumSource
    void anEventForHoldersKeepsItsPlaceAndReachesNoOneElse(Eye.Wire wire) {
        Eye ada = new Eye(rig, wire, RED);
        Eye bob = new Eye(rig, wire, BLUE);
        Heist.Mine mine = new Heist.Mine();
        game.events().toAll(new Heist.Tip(1, null));
        game.events().toViewers(mine, new Heist.Tip(2, mine));
        game.events().toAll(new Heist.Tip(3, null));
        game.put(mine, 10, RED, 0);
        rig.step();

        ada.setReady(false);
        game.events().toViewers(mine, new Heist.Tip(4, mine));
        rig.step();
        game.destroy(mine);
        game.events().toViewers(mine, new Heist.Tip(5, mine));
        game.put(new Heist.Mine(), 11, BLUE, 0);
        rig.step();
        ada.setReady(true);
        rig.step();

        assertThat(ada.tipNumbers()).containsExactly(1, 2, 3, 4, 5);
        assertThat(bob.tipNumbers()).containsExactly(1, 3);
    }

    @ParameterizedTest
    @EnumSource
    void anEventIsNotForOneWhoHeldWhatHasHiddenSince(Eye.Wire wire) {
        Eye ada = new Eye(rig, wire, RED);
        Heist.Mine mine = game.put(new Heist.Mine(), 10, RED, 0);
        rig.step();
        mine.team = BLUE;
        game.events().toViewers(mine, new Heist.Tip(1, mine));
        game.destroy(mine);
        rig.step();
        assertThat(ada.tips()).isEmpty();
    }

    @ParameterizedTest
    @EnumSource
    void anAnswerThatThrowsOrActsIsNoAndChangesNothing(Eye.Wire wire) {
        Eye ada = new Eye(rig, wire, RED);
        List<Runnable> deeds = List.of(
                () -> {
                    throw new AssertionError("a bug");
                },
                () -> game.spawn(new Heist.Coin()),
                () -> game.destroy(game.world().all(Heist.Mine.class).iterator().next()),
                () -> game.events().toAll(new Heist.Tip(0, null)),
                () -> game.world().setView(ada.agent, View.radius(1)),
                () -> game.seats().kick(ada.agent, 4100, "out"));
        for (Runnable deed : deeds) {
            game.put(
                    new Heist.Mine() {
                        @Override
                        protected boolean visibleTo(Player viewer) {
                            deed.run();
                            return true;
                        }
                    },
                    1,
                    RED,
                    0);
        }
        Heist.Mine wary = game.put(
                new Heist.Mine() {
                    @Override
                    protected boolean trusts(Player viewer) {
                        throw new IllegalStateException("a bug");
                    }
                },
                2,
                RED,
                0);
        wary.exposed = true;
        wary.fuse = 9;
        rig.step(2);

        assertThat(ada.tags("Mine")).containsExactly(2);
        assertThat(ada.sees("Mine").get(2)).containsEntry("trusted", false).containsEntry("fuse", 0);
        assertThat(ada.tips()).isEmpty();
        assertThat(game.world().all(Heist.Thing.class)).hasSize(deeds.size() + 1);
        assertThat(game.seats().isConnected(ada.agent)).isTrue();
    }
}
