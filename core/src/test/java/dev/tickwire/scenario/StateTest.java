package dev.tickwire.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tickwire.Arrival;
import dev.tickwire.Command;
import dev.tickwire.Instance;
import dev.tickwire.MaxSize;
import dev.tickwire.Player;
import dev.tickwire.Range;
import dev.tickwire.Sync;
import dev.tickwire.internal.wire.packed.Revision;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StateTest {
    private final Rig<Yard> rig = Rig.yard();
    private final Yard yard = rig.game;

    @Test
    void ownerFieldsAndUnmarkedOnesLeaveNoTraceInAnothersBytes() {
        List<List<byte[]>> bobsUpdates = new ArrayList<>();
        for (int secret : new int[] {0, 1}) {
            Rig<Yard> run = Rig.yard();
            Guest ada = run.join("Ada");
            Guest bob = run.join("Bob");
            for (int tick = 0; tick < 50; tick++) {
                run.game.kid("Ada").sweets = tick * secret;
                run.game.kid("Ada").mood = tick * secret;
                run.game.kid("Ada").x += tick % 2;
                bob.ready = tick % 7 > 1;
                run.step();
            }
            assertThat(ada.me()).containsEntry("sweets", 49 * secret).doesNotContainKey("mood");
            assertThat(bob.all("player").get(1)).containsOnlyKeys("epoch", "favourite", "name", "x", "y");
            bobsUpdates.add(bob.updates);
        }

        assertThat(bobsUpdates.get(0)).usingRecursiveComparison().isEqualTo(bobsUpdates.get(1));
    }

    @Test
    void aChangeBelowAFieldsPrecisionIsNoChange() {
        Guest ada = rig.join("Ada");

        yard.kid("Ada").x = 0.04;
        rig.step();
        assertThat(ada.updates).hasSize(1);

        yard.kid("Ada").x = 0.06;
        rig.step();
        assertThat(ada.me()).containsEntry("x", 0.1);
    }

    @Test
    void aTickIsOnEachViewersOwnClock() {
        Guest ada = rig.join("Ada");
        Yard.Ball ball = yard.spawn(new Yard.Ball(0, 0));
        rig.step(9);
        Guest bob = rig.join("Bob");
        assertThat(bob.each("Ball", "kickedAt")).containsExactly(-11);

        yard.whenTicked = () -> ball.kickedAt = yard.tick();
        rig.step();

        assertThat(ada.each("Ball", "kickedAt")).containsExactly(11);
        assertThat(bob.each("Ball", "kickedAt")).containsExactly(1);
        assertThat(List.of(ada.mirror.tick(), bob.mirror.tick())).containsExactly(11L, 1L);
    }

    @Test
    void aReferenceBecomesNoneWhenItsTargetIsDestroyed() {
        Guest ada = rig.join("Ada");
        Yard.Ball ball = yard.spawn(new Yard.Ball(0, 0));
        yard.kid("Ada").favourite = ball;
        rig.step();
        assertThat(ada.me().get("favourite"))
                .isEqualTo(ada.all("Ball").get(0).get("id"))
                .isNotEqualTo(0);

        yard.destroy(ball);
        yard.spawn(new Yard.Ball(0, 0));
        rig.step();

        assertThat(ada.me()).containsEntry("favourite", 0);
    }

    @Test
    void updatesKeepTheSendRateWhateverTheTickRate() {
        Rig<Yard> fast = Rig.yard(builder -> builder.tickRate(50).sendRate(20));
        fast.revision = Revision.ONE; // Its delta is its first byte.
        fast.game.whenTicked = () -> fast.game.score++;
        Guest ada = fast.knock("Ada");

        fast.step(500);

        assertThat(ada.updates).hasSize(200);
        assertThat(ada.updates).extracting(update -> (int) update[0]).containsOnly(2, 3);
        assertThat(ada.instance()).containsEntry("score", 500);
        assertThat(fast.game.lastDt).isEqualTo(0.02);
    }

    @ParameterizedTest
    @CsvSource({
        "ONE, 20, 20, 14000000",
        "ONE, 60, 60, 3c000000",
        "ONE, 1000, 250, fa000000",
        "TWO, 20, 20, 0af0",
        "TWO, 1000, 250, 01f7c0"
    })
    void aQuietGameSendsAnEmptyUpdateEachSecondOr255Ticks(Revision revision, int tickRate, int gapTicks, String hex) {
        Rig<Yard> quiet = Rig.yard(builder -> builder.tickRate(tickRate));
        quiet.revision = revision;
        Guest ada = quiet.knock("Ada");
        quiet.step(tickRate / 20);
        ada.updates.clear();

        quiet.step(3 * gapTicks);

        assertThat(ada.updates)
                .hasSize(3)
                .allSatisfy(update ->
                        assertThat(update).containsExactly(HexFormat.of().parseHex(hex)));
    }

    static final class Shelf extends Instance<Yard.Join, Shelf.Reader> {
        enum Genre {
            CRIME,
            POETRY
        }

        record Book(@MaxSize(bytes = 5) String title, Genre genre) {}

        static final class Reader extends Player {}

        @Sync @MaxSize(items = 2) final List<Book> books = new ArrayList<>();
        @Sync @MaxSize(bytes = 8) final byte[] marks = new byte[5];
        @Sync(as = Sync.Role.ANGLE) @Range(min = 0, max = 6.2832, decimals = 3) double tilt;
        @Sync @Range(min = -5, max = 5) int level;
        @Sync float weight;
        @Sync Genre genre;
        @Sync @MaxSize(bytes = 4) String note;

        @Override
        protected Reader onJoin(Arrival<Yard.Join> arrival) {
            return new Reader();
        }

        record Lean(
                @Sync(as = Sync.Role.ANGLE) @Range(min = 0, max = 6.2832, decimals = 3) double angle) {}

        @Command
        void lean(Reader reader, Lean lean) {
            tilt = lean.angle();
        }
    }

    @Test
    void listsAndArraysAreComparedByContentAndCutToTheirCaps() {
        Rig<Shelf> shelf = new Rig<>(Shelf.class, new Shelf(), builder -> builder);
        Guest ada = shelf.join("Ada");
        shelf.game.marks[4] = -1;
        for (String title : List.of("Ode", "Café€", "Third"))
            shelf.game.books.add(new Shelf.Book(title, Shelf.Genre.POETRY));
        shelf.step();
        shelf.game.books.set(0, new Shelf.Book("Ode", Shelf.Genre.POETRY));
        shelf.step();

        assertThat(ada.updates).hasSize(2);
        assertThat(ada.instance())
                .containsEntry("marks", new byte[] {0, 0, 0, 0, -1})
                .containsEntry(
                        "books",
                        List.of(Map.of("title", "Ode", "genre", "POETRY"), Map.of("title", "Café", "genre", "POETRY")));
    }

    @Test
    void anAngleThatAClientSendsWrapsToo() {
        Rig<Shelf> shelf = new Rig<>(Shelf.class, new Shelf(), builder -> builder);

        shelf.knock("Ada").command("lean", Map.of("angle", -1));
        shelf.step();

        assertThat(shelf.game.tilt).isEqualTo(5.283);
    }

    @Test
    void valuesThatTheWireCannotCarryAreWrappedClampedOrEmptied() {
        Rig<Shelf> shelf = new Rig<>(Shelf.class, new Shelf(), builder -> builder);
        shelf.game.tilt = -1 - 2000 * Math.PI;
        shelf.game.level = Integer.MIN_VALUE;
        shelf.game.weight = Float.NaN;

        assertThat(shelf.join("Ada").instance())
                .containsEntry("tilt", 5.283)
                .containsEntry("level", -5)
                .containsEntry("weight", 0.0)
                .containsEntry("genre", "CRIME")
                .containsEntry("note", "");
    }
}
