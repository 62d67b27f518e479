package dev.tickwire.scenario;

import static dev.tickwire.Sync.Role.X;
import static dev.tickwire.Sync.Role.Y;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tickwire.Arrival;
import dev.tickwire.Command;
import dev.tickwire.Creation;
import dev.tickwire.Departure;
import dev.tickwire.Entity;
import dev.tickwire.Instance;
import dev.tickwire.MaxSize;
import dev.tickwire.Player;
import dev.tickwire.Range;
import dev.tickwire.Sync;
import dev.tickwire.internal.engine.Engine;
import dev.tickwire.internal.engine.Parting;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** An instance that passes over its idle ticks sends what it would have sent anyway. */
class LullTest {
    record Join(@MaxSize(bytes = 16) String name) {}

    static final class Sitter extends Player {
        @Sync(as = X) @Range(min = 0, max = 1000) int x;
        @Sync(as = Y) @Range(min = 0, max = 1000) int y;
    }

    static final class Card extends Entity {
        @Sync int face;

        BooleanSupplier isUp = () -> true;

        @Override
        protected boolean visibleTo(Player viewer) {
            return isUp.getAsBoolean();
        }
    }

    static final class Parlour extends Instance<Join, Sitter> {
        @Sync int turn;

        final List<Long> leftAt = new ArrayList<>();
        int looks;

        @Override
        protected void onCreate(Creation creation) {
            timers().every(Duration.ofMillis(7300), () -> turn++);
            spawn(new Card()).isUp = () -> ++looks > 0;
        }

        @Override
        protected Sitter onJoin(Arrival<Join> arrival) {
            return new Sitter();
        }

        @Override
        protected void onLeave(Sitter sitter, Departure departure) {
            leftAt.add(tick());
        }

        @Command
        void shift(Sitter sitter) {
            sitter.x += 5;
        }

        @Command
        void deal(Sitter sitter) {
            long upAt = tick() + timers().ticksIn(Duration.ofMillis(2250));
            Card card = spawn(new Card());
            card.isUp = () -> tick() >= upAt;
            timers().after(Duration.ofSeconds(3), () -> destroy(card));
        }
    }

    private record Outcome(List<List<String>> streams, List<Long> leftAt, int looks) {}

    @ParameterizedTest
    @CsvSource({"20, 20", "60, 20", "50, 20", "10, 10"})
    void itSendsTheSameBytesWithAFractionOfTheWork(int tickRate, int sendRate) {
        Outcome eager = play(tickRate, sendRate, Engine::step);
        Outcome lazy = play(tickRate, sendRate, engine -> engine.tryRest() || engine.step());

        assertThat(lazy.streams).isEqualTo(eager.streams);
        assertThat(lazy.leftAt).hasSize(1).isEqualTo(eager.leftAt);
        assertThat(lazy.looks).isLessThan(eager.looks * 2 / 3);
    }

    @Test
    void aGameWithAnOnTickHasEveryOne() {
        Rig<Yard> rig = Rig.yard();
        rig.join("Ada");
        AtomicInteger ticks = new AtomicInteger();
        rig.game.whenTicked = ticks::incrementAndGet;

        for (int i = 0; i < 100; i++)
            assertThat(rig.engine.tryRest() || rig.step()).isTrue();

        assertThat(ticks).hasValue(100);
    }

    private static Outcome play(int tickRate, int sendRate, Predicate<Engine> step) {
        Rig<Parlour> rig = new Rig<>(
                Parlour.class,
                new Parlour(),
                game -> game.entities(Card.class)
                        .tickRate(tickRate)
                        .sendRate(sendRate)
                        .grace(Duration.ofMillis(4321)));
        Guest ada = rig.join("Ada");
        Guest bob = rig.enter("join.Bob.C.0");
        CatalogGuest cy = rig.joinByCatalog("Cy");
        SplittableRandom random = new SplittableRandom(tickRate);
        for (int tick = 0; tick < 120 * tickRate; tick++) {
            if (random.nextInt(5 * tickRate) == 0) ada.command("shift");
            if (tick % (40 * tickRate) == 77) ada.command("deal");
            if (tick % 97 == 0) ada.rtt = Duration.ofMillis(random.nextInt(300));
            if (tick == 30 * tickRate) bob.connection.end(Parting.LINK_LOST);
            rig.nanos += 1_000_000_000L / tickRate + 1000;
            assertThat(step.test(rig.engine)).isTrue();
            assertThat(cy.connection.now().tick()).isEqualTo(rig.game.tick());
        }
        List<List<String>> streams = Stream.of(ada.updates, bob.updates, cy.updates)
                .map(updates -> updates.stream().map(HexFormat.of()::formatHex).toList())
                .toList();
        return new Outcome(streams, rig.game.leftAt, rig.game.looks);
    }
}
