package dev.tickwire.acceptance.wires;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tickwire.Arrival;
import dev.tickwire.Command;
import dev.tickwire.Entity;
import dev.tickwire.Game;
import dev.tickwire.Instance;
import dev.tickwire.MaxSize;
import dev.tickwire.Player;
import dev.tickwire.Range;
import dev.tickwire.Sync;
import dev.tickwire.client.Client;
import dev.tickwire.client.GameView;
import dev.tickwire.server.Server;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A client that was written for a game, and has cached its catalog, meets the next release at the same address. */
@SuppressWarnings("SameNameButDifferent") // They are two releases of the same classes.
class OlderClientTest {
    static final class First extends Instance<First.Join, First.Farmer> {
        record Join(@MaxSize(bytes = 16) String name) {}

        record Plant(@Range(min = 1, max = 9) int depth, boolean pray) {}

        static final class Farmer extends Player {
            @Sync @MaxSize(bytes = 16) String name;
        }

        static final class Tree extends Entity {
            @Sync @Range(min = 1, max = 9) int depth;
        }

        @Override
        protected Farmer onJoin(Arrival<Join> arrival) {
            Farmer farmer = new Farmer();
            farmer.name = arrival.fields().name();
            return farmer;
        }

        @Command
        void plant(Farmer farmer, Plant plant) {
            spawn(new Tree()).depth = plant.depth();
        }
    }

    /** All that is new sorts first, so every index and offset moves. */
    static final class Second extends Instance<Second.Join, Second.Farmer> {
        record Join(int age, @MaxSize(bytes = 16) String name) {}

        record Plant(
                @Range(min = 2, max = 5) int count,
                @Range(min = 1, max = 999) int depth) {}

        static final class Farmer extends Player {
            @Sync int age;
            @Sync @MaxSize(bytes = 16) String name;
        }

        static final class Bee extends Entity {}

        static final class Tree extends Entity {
            @Sync int apples;
            @Sync @Range(min = 1, max = 999) int depth;
        }

        @Override
        protected Farmer onJoin(Arrival<Join> arrival) {
            Farmer farmer = new Farmer();
            farmer.name = arrival.fields().name();
            spawn(new Bee());
            return farmer;
        }

        @Command
        void harvest(Farmer farmer) {
            world().all(Tree.class).forEach(tree -> tree.apples = 0);
        }

        @Command
        void plant(Farmer farmer, Plant plant) {
            Tree tree = spawn(new Tree());
            tree.depth = plant.depth();
            tree.apples = plant.count();
        }
    }

    private final Game first = Game.builder("farm", First.class, First::new)
            .entities(First.Tree.class)
            .build();
    private final Game second = Game.builder("farm", Second.class, Second::new)
            .entities(Second.Bee.class, Second.Tree.class)
            .build();

    @ParameterizedTest
    @ValueSource(strings = {"websocket", "tcp"})
    void itPlaysOnAfterTheServerGainsAFieldAnEntityTypeAndACommand(String way) {
        Client.Builder builder;
        Client.Builder packed;
        int port;
        int tcpPort;
        try (Server server = Ways.serve(first, 0, 0)) {
            port = server.port();
            tcpPort = server.tcpPort(first);
            builder = Ways.builder(way, server, first);
            packed = Ways.builder("packed", server, first);
            play(packed);
            requireCachedOnTheSecondVisit(builder);
        }

        try (Server server = Ways.serve(second, port, tcpPort)) {
            GameView last = requireCachedOnTheSecondVisit(builder);

            assertThat(last.entities("Bee")).isNotEmpty();
            assertThat(last.entities("Tree").get(0).getInt("apples"))
                    .as("the param that it left out")
                    .isEqualTo(2);
            assertThat(server.port()).isEqualTo(port);
            assertThatThrownBy(() -> play(packed))
                    .as("the packed wire needs the new schema")
                    .hasMessageContaining("(4901");
        }
    }

    /** A catalog is far larger than all else that these visits are sent. */
    private static GameView requireCachedOnTheSecondVisit(Client.Builder builder) {
        assertThat(play(builder).bytesReceived()).isGreaterThan(1000);
        Client again = play(builder);
        assertThat(again.bytesReceived()).isLessThan(500);
        return again.latest();
    }

    /** This knows of the first release alone. */
    private static Client play(Client.Builder builder) {
        try (Client client = builder.build()) {
            CompletableFuture<Integer> depth = new CompletableFuture<>();
            client.onAppear("Tree", tree -> depth.complete(tree.getInt("depth")));
            client.connect(Map.of("name", "Ada"));

            assertThat(client.send("plant", Map.of("depth", 7, "pray", true)).join())
                    .hasToString("APPLIED");
            assertThat(depth.join()).isEqualTo(7);
            assertThat(client.latest().me().getString("name")).isEqualTo("Ada");
            return client;
        }
    }
}
