package dev.tickwire.examples.arena;

import dev.tickwire.Arrival;
import dev.tickwire.Game;
import dev.tickwire.Instance;
import dev.tickwire.Player;
import dev.tickwire.server.Server;

/** Another game under the arena's name, as a later release would be. The browser tests start it. */
public final class NextArena extends Instance<NextArena.Join, NextArena.Ghost> {
    record Join() {}

    static final class Ghost extends Player {}

    @Override
    protected Ghost onJoin(Arrival<Join> arrival) {
        return new Ghost();
    }

    public static void main(String[] args) {
        Game game = Game.builder("arena", NextArena.class, NextArena::new).build();
        Server server = Server.builder()
                .game(game)
                .host("127.0.0.1")
                .port(0)
                .shutdownHook(false)
                .start();
        System.out.println("http://127.0.0.1:" + server.port() + "/");
    }
}
