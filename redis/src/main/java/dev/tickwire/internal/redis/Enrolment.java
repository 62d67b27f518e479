package dev.tickwire.internal.redis;

import dev.tickwire.internal.cluster.ClusterSettings;
import dev.tickwire.internal.cluster.PublicUrl;
import dev.tickwire.internal.engine.Slots;
import io.lettuce.core.ClientOptions;
import io.lettuce.core.MaintNotificationsConfig;
import io.lettuce.core.RedisClient;
import io.lettuce.core.SocketOptions;
import io.lettuce.core.TimeoutOptions;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import tools.jackson.databind.JsonNode;

/** Makes this process's registrations, one after another. One thread at a time may call it, but for {@link #slot}. */
final class Enrolment implements AutoCloseable {
    static final int ID_LENGTH = 20;
    private static final int PROCESS_BYTES = 9;
    private static final int BEATS_IN_LEASE = 10;
    private static final int BEATS_TO_BE_LATE = 3;
    /** Past this many unanswered commands, joins are refused at once. */
    private static final int MAX_WAITING = 16_384;

    /** Another node that is alive has this one's public URL. */
    static final class UrlTaken extends IllegalArgumentException {
        /** How long the other may take to be found silent if it has died, by its own lease, and with time to spare. */
        final Duration patience;

        UrlTaken(PublicUrl url, long lateMs) {
            super("Another node is running with the public URL %s. Give each node one that reaches it alone."
                    .formatted(url.text()));
            patience = Duration.ofMillis(2 * lateMs);
        }
    }

    private record Entry(String url, int slot, long leaseMs, long lateMs, Status status) {}

    private record Request(String server, Entry node, List<JsonNode> known, boolean isNew) {}

    final Duration lease;
    final Duration beat;

    private final ClusterSettings settings;
    private final RedisClient client;
    private final String process;
    private int count;
    private boolean isNew = true;
    private volatile int slot;

    Enrolment(RedisUrl redis, ClusterSettings settings) {
        this.settings = settings;
        lease = settings.lease();
        beat = lease.dividedBy(BEATS_IN_LEASE);
        SecureRandom random = new SecureRandom();
        byte[] bytes = new byte[PROCESS_BYTES];
        random.nextBytes(bytes);
        process = Base64.getUrlEncoder().encodeToString(bytes);
        // At random, so that a new node is unlikely to take that of one which is only out of touch.
        slot = random.nextInt(Slots.COUNT);
        client = RedisClient.create(redis.uri);
        // Lettuce's own reconnecting would send unanswered commands again, perhaps to another Redis.
        client.setOptions(ClientOptions.builder()
                .autoReconnect(false)
                .maintNotificationsConfig(MaintNotificationsConfig.disabled())
                .requestQueueSize(MAX_WAITING)
                .timeoutOptions(TimeoutOptions.enabled(RedisUrl.PATIENCE))
                .socketOptions(SocketOptions.builder()
                        .connectTimeout(RedisUrl.PATIENCE)
                        .build())
                .build());
    }

    int slot() {
        return slot;
    }

    /** Connects, and begins a registration that has yet to be completed by a report. It blocks. */
    Registration begin(Status status, NodeTable known) {
        Registration registration = new Registration(
                client, settings.keyPrefix(), process + HexFormat.of().toHexDigits(++count));
        try {
            Entry entry = new Entry(
                    settings.publicUrl().text(), slot, lease.toMillis(), beat.toMillis() * BEATS_TO_BE_LATE, status);
            JsonNode answer = registration
                    .run(Script.ENROL, new Request(registration.server, entry, known.records, isNew))
                    .join();
            slot = switch (Registration.verdictOf(answer)) {
                case "urlTaken" ->
                    throw new UrlTaken(
                            settings.publicUrl(), answer.path("lateMs").asLong());
                case "noSlot" ->
                    throw new IllegalArgumentException(
                            "The cluster has %d nodes, and can have no more. Begin another, with its own keyPrefix."
                                    .formatted(Slots.COUNT));
                default -> answer.path("slot").asInt();
            };
            isNew = false;
            return registration;
        } catch (RuntimeException e) {
            registration.close();
            throw e;
        }
    }

    @Override
    public void close() {
        client.shutdown(Duration.ZERO, RedisUrl.PATIENCE);
    }
}
