package dev.tickwire.testkit;

import static dev.tickwire.Sync.Audience.TRUSTED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tickwire.Arrival;
import dev.tickwire.Command;
import dev.tickwire.Entity;
import dev.tickwire.Game;
import dev.tickwire.Instance;
import dev.tickwire.MaxSize;
import dev.tickwire.Player;
import dev.tickwire.Range;
import dev.tickwire.Sync;
import dev.tickwire.client.Wire;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class MapsAndSecretsTest {
    record Join(@MaxSize(items = 2) Map<@Range(min = 1, max = 6) Integer, Boolean> faces) {}

    record Orders(@MaxSize(items = 4) Map<Spy, @Nullable Integer> pay) {}

    static final class Spy extends Entity {
        @Sync int number;

        boolean isExposed = true;

        @Override
        protected boolean visibleTo(Player viewer) {
            return isExposed;
        }
    }

    static final class Agent extends Player {
        @Sync(to = TRUSTED) @MaxSize(items = 2) Map<Integer, Boolean> faces = Map.of();
        @Sync(to = TRUSTED) @Nullable
        Integer code = 0;

        boolean isOpen;

        @Override
        protected boolean trusts(Player viewer) {
            return isOpen;
        }
    }

    static final class Bureau extends Instance<Join, Agent> {
        @Sync @Nullable
        Orders orders;

        @Override
        protected Agent onJoin(Arrival<Join> arrival) {
            Agent agent = new Agent();
            agent.faces = arrival.fields().faces();
            return agent;
        }

        @Command
        void order(Agent agent, Orders given) {
            orders = given;
            events().toAll(given);
        }
    }

    private static TestServer serve(Wire wire) {
        Game game = Game.builder("bureau", Bureau.class, Bureau::new)
                .entities(Spy.class)
                .events(Orders.class)
                .build();
        return TestServer.builder(game).wire(wire).start();
    }

    @ParameterizedTest
    @EnumSource(Wire.class)
    void theUntrustedGetAnEmptyMapAndANull(Wire wire) {
        TestServer server = serve(wire);
        TestClient ada = server.join(new Join(Map.of(3, true)));
        TestClient bob = server.join(new Join(Map.of()));
        assertThat(bob.viewOf(ada).getMap("faces", Integer.class, Boolean.class))
                .isEmpty();
        assertThat(bob.viewOf(ada).isNull("code")).isTrue();

        server.playerOf(ada, Agent.class).isOpen = true;
        server.sync();

        assertThat(bob.viewOf(ada).getMap("faces", Integer.class, Boolean.class))
                .isEqualTo(Map.of(3, true));
        assertThat(bob.viewOf(ada).getInt("code")).isZero();
    }

    @ParameterizedTest
    @EnumSource(Wire.class)
    void keysThatCanHideAreTheIdsThatTheirViewerKnows(Wire wire) {
        TestServer server = serve(wire);
        TestClient ada = server.join(new Join(Map.of()));
        Bureau bureau = server.instance(Bureau.class);
        List<Spy> spies =
                Stream.generate(() -> bureau.spawn(new Spy())).limit(3).toList();
        spies.get(0).isExposed = false;
        server.sync();
        Map<Spy, Integer> pay = new HashMap<>();
        pay.put(spies.get(1), null);
        pay.put(spies.get(2), 5);

        assertThat(ada.send("order", new Orders(pay)).ok()).isTrue();

        assertThat(List.of(bureau.orders, ada.events(Orders.class).get(0))).containsOnly(new Orders(pay));
        assertThat(ada.latest()
                        .instance()
                        .getRecord("orders")
                        .getMap("pay", Integer.class, Integer.class)
                        .keySet())
                .containsExactly(
                        ada.viewOf(spies.get(2)).getInt("id"),
                        ada.viewOf(spies.get(1)).getInt("id"));
    }

    @ParameterizedTest
    @EnumSource(Wire.class)
    void aJoinWithAKeyTwiceIsTurnedAway(Wire wire) {
        TestServer server = serve(wire);
        // The packed client clamps 7 to 6, and the catalog's server reads 06 as 6.
        Map<?, Boolean> faces = wire == Wire.PACKED ? Map.of(6, true, 7, true) : Map.of("6", true, "06", true);

        TestClient eve = server.client().startJoining(Map.of("faces", faces));
        server.sync();

        assertThat(eve.closing().orElseThrow().reason()).startsWith("faces has the same key twice");
    }
}
