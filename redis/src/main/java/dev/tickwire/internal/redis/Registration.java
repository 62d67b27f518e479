package dev.tickwire.internal.redis;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.lettuce.core.Range;
import io.lettuce.core.RedisClient;
import io.lettuce.core.ScriptOutputType;
import io.lettuce.core.ZRange;
import io.lettuce.core.api.StatefulRedisConnection;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/**
 * One connection to Redis, and the id that this node has on it. Commands run in the order of their calls, and at most once.
 *
 * <p>After any failure the node makes a new one, with a new id. So nothing that was on its way can touch what it says then, and no
 * script that Redis has forgotten is asked for twice.
 */
final class Registration implements AutoCloseable {
    /** Redis has no record of this registration: its lease is over, or the data is lost. */
    static final class Lapsed extends RuntimeException {
        Lapsed() {
            super("Redis has no record of this node", null, false, false);
        }
    }

    /** To Lua, JSON's null is true. */
    private static final JsonMapper JSON = JsonMapper.builder()
            .changeDefaultPropertyInclusion(usual -> usual.withValueInclusion(JsonInclude.Include.NON_NULL))
            .build();

    final String id;
    /** It differs after a restart or a failover. */
    final String server;

    private final StatefulRedisConnection<String, String> connection;
    private final Map<Script, String> digests = new EnumMap<>(Script.class);
    private final String[] keys;
    private final String factsKey;
    private volatile long leaseEndNanos = System.nanoTime();

    /** It blocks. With Sentinel, this is when the master is looked up. */
    Registration(RedisClient client, String keyPrefix, String id) {
        this.id = id;
        keys = Script.keys(keyPrefix);
        factsKey = Script.factsKey(keyPrefix);
        connection = client.connect();
        try {
            server = connection
                    .sync()
                    .info("server")
                    .lines()
                    .filter(line -> line.startsWith("run_id:"))
                    .findFirst()
                    .orElseThrow();
            for (Script script : Script.values())
                digests.put(script, connection.sync().scriptLoad(script.source()));
        } catch (RuntimeException e) {
            connection.close();
            throw e;
        }
    }

    /** Runs a script, whose arguments are this id and a record's components. */
    CompletableFuture<JsonNode> run(Script script, Object arguments) {
        String json = JSON.<ObjectNode>valueToTree(arguments).put("id", id).toString();
        return connection
                .async()
                .<String>evalsha(requireNonNull(digests.get(script)), ScriptOutputType.VALUE, keys, json)
                .toCompletableFuture()
                .thenApply(Registration::read);
    }

    private static JsonNode read(String reply) {
        JsonNode answer = JSON.readTree(reply);
        if (verdictOf(answer).equals("lapsed")) throw new Lapsed();
        return answer;
    }

    static String verdictOf(JsonNode answer) {
        return answer.path("verdict").asString();
    }

    /** Gives each fact whose key has a prefix: the key, its node's id, and its value. */
    CompletableFuture<List<String>> factsUnder(String prefix) {
        return connection
                .async()
                .zrange(factsKey, ZRange.byLex(Range.create(prefix, prefix + "~")))
                .toCompletableFuture();
    }

    void noteLeasedUntil(long nanos) {
        leaseEndNanos = nanos;
    }

    /** The lease is counted from before its renewal was sent, so it ends here no later than in Redis. */
    boolean isLeased() {
        return connection.isOpen() && leaseEndNanos - System.nanoTime() > 0;
    }

    @Override
    public void close() {
        connection.close();
    }
}
