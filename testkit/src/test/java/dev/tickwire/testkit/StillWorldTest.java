package dev.tickwire.testkit;

import static dev.tickwire.Sync.Audience.OWNER;
import static dev.tickwire.Sync.Audience.TRUSTED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tickwire.Arrival;
import dev.tickwire.Command;
import dev.tickwire.Entity;
import dev.tickwire.Game;
import dev.tickwire.Instance;
import dev.tickwire.Player;
import dev.tickwire.Sync;
import dev.tickwire.client.Wire;
import java.time.Duration;
import java.util.Map;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A world with no positions is not encoded while nothing happens in it, which is what makes an hour quick. */
class StillWorldTest {
    static final class Parlour extends Instance<Parlour.Nothing, Parlour.Sitter> {
        record Nothing() {}

        record Knock() {}

        static final class Sitter extends Player {
            @Sync(to = OWNER) int purse;
        }

        static final class Card extends Entity {
            @Sync(to = TRUSTED) int rank = 7;

            boolean isDealt = true;
            boolean isFaceUp;

            @Override
            protected boolean visibleTo(Player viewer) {
                return isDealt;
            }

            @Override
            protected boolean trusts(Player viewer) {
                return isFaceUp;
            }
        }

        @Sync int round;

        @Override
        protected Sitter onJoin(Arrival<Nothing> arrival) {
            return new Sitter();
        }

        @Command
        void pass(Sitter sitter) {}
    }

    private TestServer server;
    private TestClient ada;

    @ParameterizedTest
    @EnumSource(Wire.class)
    void eachKindOfNewsIsSentOnItsOwnTick(Wire wire) {
        Game game = Game.builder("parlour", Parlour.class, Parlour::new)
                .entities(Parlour.Card.class)
                .events(Parlour.Knock.class)
                .build();
        server = TestServer.builder(game).wire(wire).start();
        ada = server.join(Map.of());
        Parlour parlour = server.instance(Parlour.class);
        Parlour.Card card = new Parlour.Card();

        tells(() -> parlour.round++, () -> ada.latest().instance().getInt("round") == 1);
        tells(
                () -> server.playerOf(ada, Parlour.Sitter.class).purse++,
                () -> ada.me().getInt("purse") == 1);
        tells(
                () -> parlour.events().toAll(new Parlour.Knock()),
                () -> ada.events().size() == 1);
        tells(() -> parlour.spawn(card), () -> ada.sees(card));
        tells(() -> card.isFaceUp = true, () -> ada.viewOf(card).getInt("rank") == 7);
        tells(() -> card.isFaceUp = false, () -> ada.viewOf(card).getInt("rank") == 0);
        tells(() -> card.isDealt = false, () -> !ada.sees(card));
        tells(() -> card.isDealt = true, () -> ada.sees(card));
        tells(() -> parlour.destroy(card), () -> !ada.sees(card));

        var pass = ada.startSending("pass");
        server.tick();
        assertThat(pass).isDone();

        long tick = ada.latest().tick();
        server.advance(Duration.ofSeconds(3));
        assertThat(ada.latest().tick() - tick).as("the clock runs on").isEqualTo(60);
    }

    /** The pause is too short for an update that is only a sign of life. */
    private void tells(Runnable change, BooleanSupplier isKnown) {
        server.advance(Duration.ofMillis(150));
        assertThat(isKnown.getAsBoolean()).isFalse();
        change.run();
        server.tick();
        assertThat(isKnown.getAsBoolean()).isTrue();
    }
}
