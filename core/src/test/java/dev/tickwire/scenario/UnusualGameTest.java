package dev.tickwire.scenario;

import static dev.tickwire.Sync.Role.X;
import static dev.tickwire.Sync.Role.Y;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.tickwire.Arrival;
import dev.tickwire.Command;
import dev.tickwire.Departure;
import dev.tickwire.Entity;
import dev.tickwire.Game;
import dev.tickwire.Instance;
import dev.tickwire.MaxSize;
import dev.tickwire.Player;
import dev.tickwire.Sync;
import dev.tickwire.internal.Bridge;
import dev.tickwire.internal.engine.Parting;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** Things that a game's author may well do, and that the plain cases don't cover. */
class UnusualGameTest {
    record None() {}

    record Came(Pawn who) {}

    record Went(Pawn who) {}

    static class Pawn extends Player {}

    static final class Captain extends Pawn {
        @Sync int rank;
    }

    static final class Rock extends Entity implements Cloneable {
        @Sync(as = X) double x;
        @Sync(as = Y) double y;

        Rock(double x, double y) {
            this.x = x;
            this.y = y;
        }

        Rock copy() throws CloneNotSupportedException {
            return (Rock) clone();
        }
    }

    static class Hall extends Instance<None, Pawn> {
        Runnable whenTicked = () -> {};

        @Override
        protected Pawn onJoin(Arrival<None> arrival) {
            Pawn pawn = new Pawn();
            events().toAll(new Came(pawn));
            return pawn;
        }

        @Override
        protected void onLeave(Pawn pawn, Departure departure) {
            events().toAll(new Went(pawn));
        }

        @Override
        protected void onTick(double dt) {
            whenTicked.run();
        }

        @Command
        void look(Pawn pawn) {
            world().near(Rock.class, 0, 0, 1);
        }
    }

    private final Rig<Hall> rig =
            new Rig<>(Hall.class, new Hall(), b -> b.entities(Rock.class).events(Came.class, Went.class));
    private final Hall hall = rig.game;

    private Guest join() {
        Guest guest = rig.knock(Map.of());
        rig.step();
        return guest;
    }

    @Test
    void anEventFromOnJoinNamesTheNewPlayer() {
        Guest ada = join();
        assertThat(ada.heard("Came")).containsExactly(Map.of("who", ada.me().get("id")));
    }

    @Test
    void anEventFromOnLeaveNamesThePlayerWhoLeft() {
        Guest ada = join();
        Guest bob = join();
        bob.connection.end(Parting.FAREWELL);
        rig.step();
        assertThat(ada.heard("Went")).containsExactly(Map.of("who", bob.me().get("id")));
    }

    @Test
    void aLoopThatQueriesAndSpawnsFindsAllThatItHasPlaced() {
        join();
        Random random = new Random(3);
        hall.world().near(Rock.class, 0, 0, Double.POSITIVE_INFINITY);
        List<Rock> placed = new ArrayList<>();

        for (int i = 0; i < 1500; i++) {
            double x = random.nextInt(1000);
            double y = random.nextInt(1000);
            assertThat(hall.world().near(Rock.class, x, y, 40))
                    .containsExactlyInAnyOrderElementsOf(placed.stream()
                            .filter(rock -> Math.hypot(rock.x - x, rock.y - y) <= 40)
                            .toList());
            placed.add(hall.spawn(new Rock(x, y)));
        }
    }

    @Test
    void nullIsInNoWorld() {
        join();

        hall.destroy(null);

        assertThat(hall.world().contains(null)).isFalse();
    }

    @Test
    void aCloneCanBeSpawned() throws Exception {
        join();
        Rock copy = hall.spawn(new Rock(1, 1)).copy();
        assertThatCode(() -> hall.spawn(copy)).doesNotThrowAnyException();
    }

    @Test
    void destroyingACloneLeavesTheTableSound() throws Exception {
        Guest ada = join();
        Rock rock = hall.spawn(new Rock(1, 1));
        hall.destroy(rock.copy());
        hall.destroy(rock);
        hall.spawn(new Rock(2, 2));
        hall.spawn(new Rock(3, 3));
        rig.step();
        assertThat(ada.each("Rock", "x")).containsExactlyInAnyOrder(2.0, 3.0);
    }

    @Test
    void serializersPassOverTheEnginesFields() throws Exception {
        assertThat(List.of(Entity.class.getDeclaredField("replica"), Instance.class.getDeclaredField("engine")))
                .allMatch(field -> Modifier.isTransient(field.getModifiers()));
    }

    @Test
    void aCommandsQueryDoesNotFreezePositionsForOnTick() {
        Guest ada = join();
        Rock rock = hall.spawn(new Rock(0, 0));
        List<Integer> hits = new ArrayList<>();
        hall.whenTicked = () -> {
            rock.x += 100;
            hits.add(hall.world().near(Rock.class, rock.x, 0, 5).size());
        };
        rig.step();
        ada.command("look");
        rig.step();
        assertThat(hits).containsExactly(1, 1);
    }

    @Test
    void aKickedClientFirstGetsItsEventsAndAcks() {
        Rig<Yard> yard = Rig.yard(b -> b.tickRate(60).sendRate(20));
        Guest ada = yard.join("Ada");
        yard.step(2);
        ada.command("count");
        yard.game.events().to(yard.game.kid("Ada"), new Yard.Shout("you lost"));
        yard.step();
        yard.game.kid("Ada").x = 7;
        yard.game.seats().kick(yard.game.kid("Ada"), 4100, "out");
        yard.step(3);
        assertThat(List.of(ada.shouts(), ada.mirror.ack())).containsExactly(List.of("you lost"), 1);
        assertThat(ada.me()).containsEntry("x", 0.0);
        assertThat(ada.closeCode).isEqualTo(4100);
    }

    @Test
    void aTickThatMeansNeverIsNotInThePast() {
        Rig<Yard> yard = Rig.yard();
        Guest ada = yard.join("Ada");
        yard.game.spawn(new Yard.Ball(0, 0)).kickedAt = Long.MAX_VALUE;
        yard.step();
        assertThat((int) ada.each("Ball", "kickedAt").get(0)).isPositive();
    }

    @Test
    void nearForATypeWithNoPositionNamesTheFix() {
        Rig<Yard> yard = Rig.yard();
        yard.join("Ada");
        yard.game.spawn(new Yard.Sign("here"));
        assertThatThrownBy(() -> yard.game.world().near(Yard.Sign.class, 0, 0, 1e9))
                .hasMessageContaining("position");
    }

    interface Chatty {
        @Command
        default void wave(Pawn pawn) {}
    }

    static final class Lounge extends Hall implements Chatty {}

    @Test
    void aCommandOfAnInterfaceIsFound() {
        Game game = Game.builder("g", Lounge.class, Lounge::new).build();
        assertThat(Bridge.get().model(game).commands()).extracting("name").contains("wave");
    }

    abstract static class Turns<P extends Player> extends Instance<None, P> {
        @Sync P current;
        @Sync @MaxSize(items = 4) List<P> order;
    }

    static final class Chess extends Turns<Pawn> {
        @Override
        protected Pawn onJoin(Arrival<None> arrival) {
            return new Pawn();
        }
    }

    @Test
    void aGenericBaseCanSyncItsPlayerType() {
        assertThatCode(() -> Game.builder("g", Chess.class, Chess::new).build()).doesNotThrowAnyException();
    }

    @Test
    void theAdviceForAPlayersSubclassCanBeFollowed() {
        join();
        assertThat(catchThrowable(() -> Game.builder("g", Hall.class, Hall::new)
                        .entities(Captain.class)
                        .build()))
                .hasMessageContaining("Remove it from entities()");
        assertThat(catchThrowable(() -> hall.spawn(new Captain())).getMessage())
                .doesNotContain("give the builder Captain");
    }
}
