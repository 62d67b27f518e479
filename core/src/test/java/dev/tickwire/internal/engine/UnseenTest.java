package dev.tickwire.internal.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tickwire.Arrival;
import dev.tickwire.Game;
import dev.tickwire.Instance;
import dev.tickwire.Player;
import dev.tickwire.Sync;
import dev.tickwire.internal.Bridge;
import dev.tickwire.internal.guard.Reports;
import dev.tickwire.internal.model.GameModel;
import dev.tickwire.internal.packed.PackedFormat;
import dev.tickwire.internal.replication.FrameSink;
import dev.tickwire.internal.replication.Greeting;
import dev.tickwire.internal.replication.ObjectTable;
import dev.tickwire.internal.replication.Pace;
import dev.tickwire.internal.replication.Replica;
import dev.tickwire.internal.replication.Replicator;
import dev.tickwire.internal.replication.Wishes;
import dev.tickwire.internal.wire.packed.PackedMirror;
import dev.tickwire.internal.wire.packed.Revision;
import java.util.Arrays;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Spectators' replicas, below the seats that use them. */
class UnseenTest {
    record Join() {}

    static final class Fan extends Player {
        @Sync(as = Sync.Role.X) double x;
        @Sync(as = Sync.Role.Y) double y;
        @Sync Fan idol;
    }

    static final class Stand extends Instance<Join, Fan> {
        @Override
        protected Fan onJoin(Arrival<Join> arrival) {
            return new Fan();
        }
    }

    private final Game game = Game.builder("stand", Stand.class, Stand::new).build();
    private final GameModel model = Bridge.get().model(game);
    private final Clock clock = new Clock(model.settings());
    private final ObjectTable table = new ObjectTable(Reports.toLogOnly());
    private final EntityWorld world = new EntityWorld(model, table, clock);
    private final Replicator replicator =
            new Replicator(model, table, world, world::idForEvent, 1, new Pace(() -> 0, 20));
    private final PackedFormat format = new PackedFormat(model, Revision.TWO);

    @BeforeEach
    void start() {
        clock.pinToThisThread();
        table.add(new Stand(), model.types().of(new Stand()), 0);
    }

    @Test
    void onlyItsOwnViewerIsSentIt() {
        Fan watcher = new Fan();
        PackedMirror watchers = watch(world.admitUnseen(watcher));
        PackedMirror players = watch(world.spawn(new Fan()));
        replicator.send(1, 2, false);
        watcher.x = 7;
        replicator.send(2, 3, false);

        assertThat(players.objects()).hasSize(2);
        assertThat(watchers.objects()).hasSize(3);
        assertThat(watchers.objects().get(1).values()).containsEntry("x", 7.0).containsEntry("id", 1);
    }

    @Test
    void itIsNotInTheWorldUntilDismissedAndSpawned() {
        Fan watcher = new Fan();
        Replica replica = world.admitUnseen(watcher);

        assertThat(world.all(Fan.class)).isEmpty();
        assertThat(world.contains(watcher)).isFalse();
        assertThat(world.byId(replica.id())).isNull();
        assertThatThrownBy(() -> world.spawn(watcher)).hasMessageContaining("is a spectator");
        assertThatThrownBy(() -> world.destroy(watcher)).hasMessageContaining("is a spectator");

        world.dismissUnseen(watcher);
        world.spawn(watcher);
        assertThatThrownBy(() -> world.admitUnseen(watcher)).hasMessageContaining("can't be a spectator");
    }

    private PackedMirror watch(Replica own) {
        PackedMirror mirror = PackedMirror.of(model.schema(), Revision.TWO);
        FrameSink sink = new FrameSink() {
            private boolean isWelcomed;

            @Override
            public boolean isReady() {
                return true;
            }

            @Override
            public void send(byte[] message, int length) {
                if (isWelcomed) mirror.apply(Arrays.copyOf(message, length));
                isWelcomed = true;
            }
        };
        replicator.retain(format);
        replicator.add(own, sink, format, new Greeting(Wishes.NONE, null, false, 0), 0, 0);
        return mirror;
    }
}
