package dev.tickwire.examples.arena;

import dev.tickwire.Game;
import dev.tickwire.View;
import dev.tickwire.redis.Redis;
import dev.tickwire.server.Server;
import java.time.Duration;

/** A node whose arena has one more event, and so another schema. The browser tests start it. */
public final class NextRelease {
    record Announced(int round) {}

    private NextRelease() {}

    /** Takes Redis's URL and a port. */
    public static void main(String[] args) {
        Game arena = Game.builder("arena", Arena.class, () -> new Arena(0, Arena.ROUND_LENGTH))
                .entities(Bullet.class, Pickup.class, Rock.class)
                .events(Arena.Hit.class, Arena.Beamed.class, Arena.Kill.class, Arena.Collected.class, Announced.class)
                .tickRate(Arena.TICK_RATE)
                .maxRewind(Duration.ofSeconds(1))
                .view(View.radius(1000))
                .grid("minimap", 200, Ship.class, Pickup.class)
                .roomsOnDemand()
                .build();
        String url = "http://127.0.0.1:" + args[1];
        Server server = Server.builder()
                .game(arena)
                .resources("/demo-page")
                .resources("/arena-page")
                .resources("/dice-page")
                .host("127.0.0.1")
                .port(Integer.parseInt(args[1]))
                .adminPort(0)
                .cluster(Redis.cluster(args[0], url))
                .shutdownHook(false)
                .start();
        System.out.println(url + "/");
        System.out.println("Dashboard: http://127.0.0.1:" + server.adminPort() + "/");
    }
}
