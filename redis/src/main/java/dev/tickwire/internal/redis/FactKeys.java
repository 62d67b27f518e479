package dev.tickwire.internal.redis;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tickwire.internal.engine.Entrant;
import dev.tickwire.internal.engine.Ticket;
import dev.tickwire.internal.model.GameModel;
import dev.tickwire.internal.seating.RoomName;
import dev.tickwire.internal.wire.packed.SchemaHash;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.json.JsonMapper;

/** The keys of one game's facts. Each is a hash of one length, so Redis sees no secret, code or identity, and no text that needs escaping. */
final class FactKeys {
    static final int LENGTH = 22;
    private static final int INSTANCE_ID_LENGTH = 8;

    final String game;
    /** The packed schema's hash. Only nodes that share it share pools and listings. */
    final String schema;

    final String listings;

    FactKeys(GameModel model) {
        game = model.settings().name();
        schema = hex(SchemaHash.of(model.schema()));
        listings = hash("listing", schema).substring(0, LENGTH - INSTANCE_ID_LENGTH);
    }

    static String hex(int schemaHash) {
        return HexFormat.of().toHexDigits(schemaHash);
    }

    String secret(String secret) {
        return hash("secret", secret);
    }

    String room(RoomName name) {
        return hash("room", name.key());
    }

    String reservation(String identityId) {
        return hash("reservation", identityId);
    }

    String tie(String identityId, @Nullable String pool) {
        return pool == null ? hash("tie", identityId) : hash("tie", identityId, pool);
    }

    String openSeats(String pool) {
        return hash("open", schema, pool);
    }

    String watchable(String pool) {
        return hash("watch", schema, pool);
    }

    String listing(long instanceId) {
        return listings + hex((int) instanceId);
    }

    /** Stands for a client from one node to the next. Those with no secret and no identity may share one. */
    String client(Ticket ticket, Entrant entrant) {
        String secret = ticket.key();
        if (secret != null) return hash("client", secret);
        return hash(
                "client",
                entrant.identity().id().orElse(""),
                JsonMapper.shared().writeValueAsString(entrant.fields()));
    }

    private String hash(String... parts) {
        MessageDigest digest = sha256();
        digest.update(game.getBytes(UTF_8));
        for (String part : parts) digest.update(("/" + part.length() + ":" + part).getBytes(UTF_8));
        return Base64.getUrlEncoder().encodeToString(digest.digest()).substring(0, LENGTH);
    }

    private static MessageDigest sha256() {
        try {
            return MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("Every JVM has SHA-256", e);
        }
    }
}
