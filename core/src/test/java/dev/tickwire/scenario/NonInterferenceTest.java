package dev.tickwire.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tickwire.View;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Plays each game twice, with other secrets for Ada alone, and compares all that everyone else is sent. */
class NonInterferenceTest {
    private static final int ADAS = 0;
    private static final int TICKS = 60;
    private static final List<View> VIEWS =
            List.of(View.everything(), View.radius(400), View.radius(300).orClientRegion(900));

    /** Mistakes that a game could make, each of which lets out one sort of secret. */
    enum Leak {
        OWNER_FIELD((game, ada, secrets) -> ada.health = ada.diary.length() % 2),
        TRUST((game, ada, secrets) ->
                game.world().all(Heist.Safe.class).forEach(safe -> safe.team = 1 + (int) game.tick() % 2)),
        EVENT((game, ada, secrets) -> game.events().toAll(new Heist.Tip(secrets.below(2), null))),
        HIDDEN_OBJECT((game, ada, secrets) -> game.world().all(Heist.Mine.class).forEach(mine -> mine.exposed = true)),
        REFERENCE((game, ada, secrets) ->
                game.world().all(Heist.Coin.class).forEach(coin -> coin.trap = secrets.anyMine()));

        private interface Mistake {
            void make(Heist game, Heist.Agent ada, HeistPlay secrets);
        }

        @SuppressWarnings("ImmutableEnumChecker") // None of them captures anything.
        private final Mistake mistake;

        Leak(Mistake mistake) {
            this.mistake = mistake;
        }
    }

    private static final class Run {
        final Rig<Heist> rig;
        final HeistPlay everyone;
        final HeistPlay secrets;
        final Eye ada;
        final List<Eye> others = new ArrayList<>();

        Run(int seed, int secretSeed, Leak leak, boolean hasBudget) {
            rig = Heist.rig(
                    VIEWS.get(seed % VIEWS.size()),
                    !hasBudget ? game -> game : game -> game.band(150, 5).maxBytesPerSecond(40_000));
            everyone = new HeistPlay(rig.game, seed, 100, 1, 2);
            secrets = new HeistPlay(rig.game, 1000L * secretSeed + seed, 100_000, ADAS);
            rig.game.pins = () -> secrets.below(10_000);
            ada = new Eye(rig, seed % 2 == 0 ? Eye.Wire.PACKED : Eye.Wire.CATALOG, ADAS);
            rig.game.pins = () -> everyone.below(10_000);
            List<Heist.Safe> safes = IntStream.range(0, 4)
                    .mapToObj(i -> rig.game.put(new Heist.Safe(), 50 + i, ADAS, 900 - 250 * i))
                    .toList();
            others.add(Eye.nosy(rig, 1));
            Eye spectator = Eye.spectator(rig, 2);
            rig.game.world().follow(spectator.agent, others.get(0).agent);
            for (int tick = 0; tick < TICKS; tick++) {
                secrets.stirHiding();
                secrets.stirSecrets(ada.agent);
                safes.forEach(secrets::stirSecrets);
                playInTheOpen(tick, seed % VIEWS.size() == 2);
                if (leak != null && tick > TICKS / 2) leak.mistake.make(rig.game, ada.agent, secrets);
                rig.step();
            }
            others.add(spectator);
        }

        private void playInTheOpen(int tick, boolean hasRegions) {
            if (tick % 20 == 0) {
                for (Eye.Wire wire : Eye.Wire.values()) others.add(new Eye(rig, wire, everyone.anyTeam()));
            }
            // Where she goes under her cloak is a secret too. She takes it off where she put it on.
            ada.agent.cloaked = tick % 30 >= 20;
            if (ada.agent.cloaked) secrets.walk(ada.agent);
            else ada.agent.x = 10 * tick;
            ada.agent.health += everyone.below(2);
            everyone.stirHiding();
            everyone.stirOpen(tick % 25 == 10);
            for (Eye eye : others) {
                everyone.walk(eye.agent);
                everyone.stirSecrets(eye.agent);
                eye.setReady(!everyone.oneIn(6));
                if (everyone.oneIn(15)) eye.agent.team = everyone.anyTeam();
                if (everyone.oneIn(2)) eye.probe(everyone.below(80));
                else eye.sweep();
                if (hasRegions && eye.catalog() != null && everyone.oneIn(20)) {
                    eye.catalog().see(0, 0, 200 + everyone.below(600), 0, 300, 400);
                }
            }
            if (everyone.oneIn(8))
                others.get(1 + everyone.below(others.size() - 1)).resume();
        }

        void reveal() {
            ada.agent.team = 1;
            rig.game.world().all(Heist.Thing.class).forEach(thing -> thing.team = 1);
            for (Eye eye : others) {
                eye.agent.team = 1;
                eye.setReady(true);
            }
            rig.step(100);
        }
    }

    @ParameterizedTest
    @CsvSource({"0, false", "1, false", "2, false", "3, false", "4, false", "5, false", "0, true", "1, true", "2, true"
    })
    void everyoneElseIsSentTheSameBytesUntilTheReveal(int seed, boolean hasBudget) {
        Run one = new Run(seed, 1, null, hasBudget);
        Run other = new Run(seed, 2, null, hasBudget);

        assertThat(firstDifference(one.ada, other.ada)).as("Ada's own stream").isNotNegative();
        for (int i = 0; i < one.others.size(); i++) {
            assertThat(one.others.get(i).stream()).isNotEmpty();
            assertThat(firstDifference(one.others.get(i), other.others.get(i)))
                    .as("viewer %d", i)
                    .isEqualTo(-1);
        }

        one.reveal();
        other.reveal();
        for (int i = 0; i < one.others.size(); i++) {
            assertThat(firstDifference(one.others.get(i), other.others.get(i)))
                    .as("viewer %d", i)
                    .isNotNegative();
        }
    }

    @ParameterizedTest
    @EnumSource
    void aPlantedLeakShowsOnEveryWire(Leak leak) {
        Run one = new Run(0, 1, leak, false);
        Run other = new Run(0, 2, leak, false);

        assertThat(IntStream.range(0, one.others.size()))
                .filteredOn(i -> firstDifference(one.others.get(i), other.others.get(i)) > 0)
                .map(i -> one.others.get(i).wire())
                .contains(Eye.Wire.values());
    }

    /** Returns the index of an update, or -1. */
    private static int firstDifference(Eye one, Eye other) {
        return Arrays.mismatch(one.stream().toArray(), other.stream().toArray());
    }
}
