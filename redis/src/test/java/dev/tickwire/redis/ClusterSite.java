package dev.tickwire.redis;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tickwire.Game;
import dev.tickwire.server.Server;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.UnaryOperator;

/** A site whose nodes share one Redis. */
abstract class ClusterSite extends Site {
    final RedisProcess redis = closing(RedisProcess.start());
    private final AtomicInteger secrets = new AtomicInteger(1000);

    Node start(UnaryOperator<Game.Builder<Hall.Join>> rules) {
        return start(rules, this::settings);
    }

    void open(int count, UnaryOperator<Game.Builder<Hall.Join>> rules) {
        for (int i = 0; i < count; i++) start(rules);
    }

    Server.Builder settings(String publicUrl) {
        return Server.builder().cluster(Redis.cluster(redis.url(), publicUrl));
    }

    /** Returns a node's first answer to a client that could follow a 4904. */
    Bare.Answer knock(Node node, Node version, String query) {
        return closing(new Bare(node, version, query, Bare.ticket("join", secrets.incrementAndGet(), 1)))
                .answer();
    }

    static void assertSendsTo(Bare.Answer answer, Node node) {
        assertThat(answer).isEqualTo(new Bare.Answer(4904, node.url()));
    }
}
