package dev.tickwire.bench.scene;

import static dev.tickwire.Sync.Role.TICK;

import dev.tickwire.Arrival;
import dev.tickwire.Creation;
import dev.tickwire.Game;
import dev.tickwire.Instance;
import dev.tickwire.MaxSize;
import dev.tickwire.Player;
import dev.tickwire.Range;
import dev.tickwire.Sync;
import java.time.Duration;

/** The game of idle: it is turn-based, at the default rates, and nobody ever moves, so each turn runs out. */
public final class Table extends Instance<Table.Join, Table.Guest> {
    private static final Duration TURN = Duration.ofSeconds(30);

    record Join(@MaxSize(bytes = 8) String name) {}

    static final class Guest extends Player {
        @Sync @MaxSize(bytes = 8) final String name;
        @Sync @Range(min = 0, max = 1000) int score;

        Guest(String name) {
            this.name = name;
        }
    }

    @Sync int turn;
    @Sync(as = TICK) long turnEnds;

    static Game game(Scene scene) {
        return Game.builder(scene.name(), Table.class, Table::new)
                .seats(Math.max(1, scene.players()))
                .build();
    }

    public int connectedPlayers() {
        return (int) players().stream().filter(seats()::isConnected).count();
    }

    @Override
    protected void onCreate(Creation creation) {
        // Real tables don't all begin at once, so the first turn is partly over.
        beginTurn(Duration.ofMillis(random().nextLong(TURN.toMillis())));
    }

    @Override
    protected Guest onJoin(Arrival<Join> arrival) {
        return new Guest(arrival.fields().name());
    }

    private void beginTurn(Duration length) {
        turn++;
        turnEnds = tick() + timers().ticksIn(length);
        timers().after(length, () -> beginTurn(TURN));
    }
}
