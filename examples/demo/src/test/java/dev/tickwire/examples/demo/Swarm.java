package dev.tickwire.examples.demo;

import static dev.tickwire.Sync.Role.X;
import static dev.tickwire.Sync.Role.Y;

import dev.tickwire.Arrival;
import dev.tickwire.Command;
import dev.tickwire.Creation;
import dev.tickwire.Entity;
import dev.tickwire.Game;
import dev.tickwire.Instance;
import dev.tickwire.Player;
import dev.tickwire.Range;
import dev.tickwire.Sync;
import dev.tickwire.View;
import dev.tickwire.server.Server;
import java.util.Random;
import java.util.concurrent.Semaphore;

/** More objects than the dashboard lists, a field that leaves its range, and a hang. The browser tests start it. */
public final class Swarm extends Instance<Swarm.Join, Swarm.Keeper> {
    record Join() {}

    static final class Keeper extends Player {
        @Sync(as = X) @Range(min = 0, max = 1000) int x = 500;
        @Sync(as = Y) @Range(min = 0, max = 1000) int y = 500;
        @Sync @Range(min = 0, max = 100) int honey = 40;
    }

    static final class Bee extends Entity {
        @Sync(as = X) @Range(min = 0, max = 1000) int x;
        @Sync(as = Y) @Range(min = 0, max = 1000) int y;
    }

    @Override
    protected void onCreate(Creation creation) {
        Random random = new Random(1);
        for (int i = 0; i < 21_000; i++) {
            Bee bee = new Bee();
            bee.x = random.nextInt(1000);
            bee.y = random.nextInt(1000);
            spawn(bee);
        }
    }

    @Override
    protected Keeper onJoin(Arrival<Join> arrival) {
        return new Keeper();
    }

    @Command
    void overfill(Keeper keeper) {
        keeper.honey = 250;
    }

    @Command
    void hang(Keeper keeper) {
        new Semaphore(0).acquireUninterruptibly();
    }

    public static void main(String[] args) {
        Game game = Game.builder("swarm", Swarm.class, Swarm::new)
                .entities(Bee.class)
                .view(View.radius(50))
                .build();
        Server server = Server.builder()
                .game(game)
                .port(0)
                .adminPort(0)
                .shutdownHook(false)
                .start();
        System.out.println("http://127.0.0.1:" + server.port() + "/");
        System.out.println("Dashboard: http://127.0.0.1:" + server.adminPort() + "/");
    }
}
