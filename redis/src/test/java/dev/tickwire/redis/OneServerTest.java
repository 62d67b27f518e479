package dev.tickwire.redis;

import dev.tickwire.Game;
import dev.tickwire.server.Server;
import java.util.function.UnaryOperator;

class OneServerTest extends SeatingContract {
    @Override
    void open(UnaryOperator<Game.Builder<Hall.Join>> rules) {
        start(rules, url -> Server.builder());
    }
}
