package dev.tickwire.scenario;

import static dev.tickwire.Sync.Audience.TRUSTED;
import static dev.tickwire.Sync.Role.X;
import static dev.tickwire.Sync.Role.Y;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tickwire.Arrival;
import dev.tickwire.Entity;
import dev.tickwire.Game;
import dev.tickwire.Instance;
import dev.tickwire.Player;
import dev.tickwire.Sync;
import org.junit.jupiter.api.Test;

@SuppressWarnings({"unused", "UnusedMethod"}) // Tickwire reads these members, by reflection.
class SecretFaultsTest {
    record Card(@Sync(to = TRUSTED) int rank) {}

    static final class Spy extends Player {
        @Sync(as = X, to = TRUSTED) double x;
        @Sync(as = Y) double y;
        @Sync(to = TRUSTED) int code;
        @Sync boolean trusted;
        @Sync Card card;

        @Override
        protected boolean trusts(Player viewer) {
            return false;
        }

        boolean visibleTo(Spy viewer) {
            return false;
        }
    }

    static final class Chest extends Entity {
        @Sync(to = TRUSTED) int gold;

        @Override
        protected double extent() {
            return 1;
        }
    }

    static final class Diary extends Entity {
        @Sync int secret;

        @Override
        protected boolean trusts(Player viewer) {
            return false;
        }
    }

    static final class Den extends Instance<Yard.Join, Spy> {
        @Sync(to = TRUSTED) int deck;

        @Override
        protected Spy onJoin(Arrival<Yard.Join> arrival) {
            return new Spy();
        }
    }

    @Test
    void buildNamesEachSecretThatWouldNotBeKept() {
        assertThatThrownBy(() -> Game.builder("den", Den.class, Den::new)
                        .entities(Chest.class, Diary.class, Heist.Mine.class)
                        .grid("mines", 100, Heist.Mine.class)
                        .build())
                .hasMessageContainingAll(
                        "has 9 faults",
                        "Card.rank is for the TRUSTED, but a record is sent whole",
                        "Spy.x is for the TRUSTED, but others' views would give a position away",
                        "Spy.trusted has the name that Tickwire gives to the flag",
                        "Spy.visibleTo overrides nothing",
                        "Chest.gold is for the TRUSTED, but Chest doesn't say who they are",
                        "Chest.extent has no position",
                        "Diary.trusts guards no field",
                        "Den.deck is for the TRUSTED, but an instance trusts no one",
                        "counts Mine, and so would tell everyone");
    }

    @Test
    void aSubclassCanNotHideWhereItsListedTypeDoesNot() {
        Rig<Yard> rig = Rig.yard();
        rig.join("Ada");
        class Ghost extends Yard.Ball {
            Ghost() {
                super(0, 0);
            }

            @Override
            protected boolean visibleTo(Player viewer) {
                return false;
            }
        }

        assertThatThrownBy(() -> rig.game.spawn(new Ghost()))
                .hasMessageContainingAll("Ghost.visibleTo would never be asked", "in Ball too");

        class Star extends Yard.Ball {
            Star() {
                super(0, 0);
            }

            @Override
            protected double importance(Player viewer) {
                return 10;
            }
        }
        assertThatThrownBy(() -> rig.game.spawn(new Star()))
                .hasMessageContaining("Star.importance would never be asked");
    }
}
