package dev.tickwire.internal.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tickwire.Arrival;
import dev.tickwire.Departure;
import dev.tickwire.Game;
import dev.tickwire.Instance;
import dev.tickwire.Player;
import dev.tickwire.internal.Bridge;
import dev.tickwire.internal.engine.Connection;
import dev.tickwire.internal.engine.Engine;
import dev.tickwire.internal.engine.Link;
import dev.tickwire.internal.model.GameModel;
import dev.tickwire.internal.packed.PackedFormat;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Steps instances by hand, to hold one in the moment between its end and its removal. */
class DisposalRaceTest {
    static final class Empty extends Instance<Empty.Join, Empty.Guest> {
        record Join() {}

        static final class Guest extends Player {}

        @Override
        protected Guest onJoin(Arrival<Join> arrival) {
            return new Guest();
        }
    }

    private static final class Nowhere implements Link {
        @Override
        public boolean isReady() {
            return true;
        }

        @Override
        public void send(byte[] bytes, int length) {}

        @Override
        public void close(int code, String reason) {}

        @Override
        public Duration rtt() {
            return Duration.ZERO;
        }
    }

    private final Game game = Game.builder("empty", Empty.class, Empty::new)
            .roomsOnDemand()
            .maxInstances(1)
            .build();
    private final GameModel model = Bridge.get().model(game);
    private final List<Engine> engines = new ArrayList<>();
    private final List<Runnable> removals = new ArrayList<>();
    private final Seating seating = new Seating(model, (engine, tickRate, onDisposed) -> {
        engines.add(engine);
        removals.add(onDisposed);
    });

    static Stream<Destination> destinations() {
        return Stream.of(new Destination.Anywhere(), new Destination.Room("den"));
    }

    private Connection seat(Destination destination) {
        return seating.seat(destination, engine -> engine.join(new Nowhere(), new PackedFormat(model), Map.of()));
    }

    @ParameterizedTest
    @MethodSource("destinations")
    void aClientThatMeetsAnEndedInstanceGetsANewOneThatTheLateRemovalSpares(Destination destination) {
        seat(destination).leave(Departure.Reason.LEFT);
        assertThat(engines.get(0).step()).isFalse();

        seat(destination);
        removals.get(0).run();
        seat(destination);
        assertThat(engines).hasSize(2);
        assertThat(engines.get(1).seatsTaken()).isEqualTo(2);
    }

    @Test
    void aStoppingServerMakesNoInstance() {
        seating.close();
        assertThatThrownBy(() -> seat(new Destination.Anywhere())).hasMessage("the server is stopping");
        assertThat(engines).isEmpty();
    }
}
