package dev.tickwire.redis;

import dev.tickwire.Game;
import dev.tickwire.server.Server;
import java.util.function.UnaryOperator;

class ThreeNodesTest extends SeatingContract {
    @Override
    void open(UnaryOperator<Game.Builder<Hall.Join>> rules) {
        RedisProcess redis = closing(RedisProcess.start());
        for (int i = 0; i < 3; i++) start(rules, url -> Server.builder().cluster(Redis.cluster(redis.url(), url)));
    }
}
