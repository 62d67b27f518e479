package dev.tickwire.server;

import static org.assertj.core.api.Assertions.assertThat;

import ch.qos.logback.classic.Level;
import dev.tickwire.Arrival;
import dev.tickwire.Game;
import dev.tickwire.Instance;
import dev.tickwire.MaxSize;
import dev.tickwire.Player;
import dev.tickwire.Range;
import dev.tickwire.Sync;
import dev.tickwire.math.Quat;
import dev.tickwire.math.Vec2;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Isolated;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

@Isolated("It reads the whole process's log")
class ClampWarningTest extends ServerFixture {
    record Roll(@Range(min = 1, max = 6) int face) {}

    static final class Guest extends Player {}

    static final class Table extends Instance<Lobby.Join, Guest> {
        @Sync @Range(min = 0, max = 100) int health;
        @Sync @Range(min = 0, max = 2.5, decimals = 1) double depth;
        @Sync(as = Sync.Role.ANGLE) @Range(min = 0, max = 6.2832, decimals = 2) double heading;
        @Sync float speed;
        @Sync @Range(min = 1, max = 6) Integer die;
        @Sync @Range(min = 1, max = 9, decimals = 0) Vec2 spot;
        @Sync Quat tilt;
        @Sync Roll last;
        @Sync @MaxSize(items = 1) List<Roll> rolls;

        @Override
        protected Guest onJoin(Arrival<Lobby.Join> arrival) {
            return new Guest();
        }
    }

    /** Returns what is logged once a client has had several updates of the table. */
    private List<String> logOf(Consumer<Table> setUp) throws Exception {
        start(Game.builder("lobby", Table.class, () -> {
            Table table = new Table();
            setUp.accept(table);
            return table;
        }));
        LogTap tap = closeLater(new LogTap(Level.WARN));
        // Each join is answered by a send of its own.
        join("Ada");
        join("Bob");
        return tap.lines;
    }

    private static Arguments misfit(Consumer<Table> setUp, String held, String fix) {
        return Arguments.of(setUp, held, fix);
    }

    static Stream<Arguments> misfits() {
        return Stream.of(
                misfit(table -> table.health = -5, "Table.health held -5,", "from 0 to 100, or widen its @Range"),
                misfit(table -> table.die = 0, "Table.die held 0,", "from 1 to 6"),
                misfit(table -> table.depth = 2.6, "Table.depth held 2.6,", "from 0 to 2.5"),
                misfit(table -> table.depth = Double.NaN, "Table.depth held NaN,", "from 0 to 2.5"),
                misfit(table -> table.heading = 1 / 0.0, "Table.heading held Infinity,", "finite"),
                misfit(table -> table.speed = Float.NaN, "Table.speed held NaN,", "finite"),
                misfit(table -> table.spot = new Vec2(1, 10), "Table.spot held 10,", "from 1 to 9"),
                misfit(table -> table.tilt = new Quat(Double.NaN, 0, 0, 1), "Table.tilt held NaN,", "finite"),
                misfit(table -> table.rolls = List.of(new Roll(7)), "Roll.face held 7,", "from 1 to 6"));
    }

    @ParameterizedTest(name = "{1}")
    @MethodSource("misfits")
    void aNumberThatClientsCannotBeSentIsLoggedOnce(Consumer<Table> setUp, String held, String fix) throws Exception {
        assertThat(logOf(setUp)).singleElement().asString().contains(held, "Keep it " + fix);
    }

    @Test
    void roundingWrappingCuttingAndNullAreNot() throws Exception {
        assertThat(logOf(table -> {
                    table.health = 100;
                    table.depth = 2.54;
                    table.heading = -40;
                    table.rolls = List.of(new Roll(6), new Roll(7));
                }))
                .isEmpty();
    }
}
