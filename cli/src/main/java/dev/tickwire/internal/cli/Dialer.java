package dev.tickwire.internal.cli;

import static java.util.Objects.requireNonNull;

import dev.tickwire.client.Client;
import dev.tickwire.client.Wire;
import dev.tickwire.internal.client.Address;
import dev.tickwire.internal.client.CatalogCache;
import dev.tickwire.internal.client.CatalogProtocol;
import dev.tickwire.internal.client.GameAddress;
import dev.tickwire.internal.client.Greeting;
import dev.tickwire.internal.client.Link;
import dev.tickwire.internal.client.PackedProtocol;
import dev.tickwire.internal.client.Protocol;
import dev.tickwire.internal.client.Session;
import dev.tickwire.internal.client.Settings;
import dev.tickwire.internal.client.Surroundings;
import dev.tickwire.internal.client.Timers;
import dev.tickwire.internal.wire.Schema;
import dev.tickwire.internal.wire.catalog.Catalog;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * Makes numbered clients of one game, as its options say. Each has one link: a drop ends it. Its listeners and futures
 * run on that link's thread, so they see the true time of an update, and must not block.
 */
final class Dialer {
    /** The commands tell of each ending themselves. A logger that nothing refers to would forget its level. */
    private static final Logger CLIENT_LOG = Logger.getLogger("dev.tickwire.client");

    final Address address;
    final Wire wire;

    /** Null for a TCP port, which serves none. */
    final @Nullable Schema schema;

    private final JoinOptions options;
    private final List<String> tokens = new ArrayList<>();
    private final CatalogCache catalogs = new CatalogCache();
    private final RandomGenerator secrets = new SecureRandom();

    /** Sees a client's messages, before the client or the server does. */
    interface Tap {
        /** A link is being opened. There is another only if a server sends the client on to another node. */
        default void opening() {}

        default void sending(byte[] message) {}

        void received(byte[] message);
    }

    Dialer(JoinOptions options) {
        CLIENT_LOG.setLevel(Level.OFF);
        this.options = options;
        address = options.check();
        wire = Objects.requireNonNullElse(options.wire, Wire.PACKED);
        schema = address instanceof GameAddress game ? game.fetchSchema(options.timeout) : null;
        try {
            readTokens(newProtocol(false).maxTokenBytes());
        } catch (IllegalStateException tooLong) {
            throw options.mistake(String.valueOf(tooLong.getMessage()));
        }
    }

    /** Returns the game's catalog. That of a TCP port is known only once a client has joined. */
    Catalog catalog() {
        return address instanceof GameAddress game
                ? game.fetchCatalog(options.timeout)
                : requireNonNull(catalogs.catalog());
    }

    /** One that skims keeps no object up to date. */
    Protocol newProtocol(boolean skims) {
        if (wire == Wire.PACKED) {
            PackedProtocol packed = new PackedProtocol(requireNonNull(schema));
            return skims ? packed.skimming() : packed;
        }
        CatalogProtocol catalog = new CatalogProtocol(new Greeting(options.kind, 0), catalogs);
        return skims ? catalog.skimming() : catalog;
    }

    /** Makes the client that has a number, from 1. */
    Client newClient(int number, Protocol protocol, Link.Opener sockets, Timers timers, Tap tap) {
        String token = JoinOptions.numbered(tokens.get((number - 1) % tokens.size()), number);
        Settings settings = new Settings(
                address, options.destination(number), () -> token, false, options.timeout, options.timeout);
        Link.Opener links = (request, listener) -> new TappedLink(sockets, request, listener, tap);
        return new Session(protocol, settings, Surroundings.inline(links, timers, secrets));
    }

    /** Returns the join fields of the client that has a number. It goes by the name wherever they take text. */
    Map<String, ?> joinFields(int number, String name, RandomGenerator random) {
        try {
            return new JoinFields(schema, wire, options.join).make(number, name, random);
        } catch (IllegalArgumentException e) {
            throw options.mistake("--join: " + e.getMessage());
        }
    }

    /** Spells a close for an error. */
    static String describe(int code, String reason) {
        return reason.isEmpty() ? "code " + code : Terminal.line(reason) + " (code " + code + ")";
    }

    private void readTokens(int maxBytes) {
        if (options.tokenFile == null) {
            tokens.add(Objects.requireNonNullElse(options.token, ""));
            Greeting.requireWithin(maxBytes, "token", tokens.get(0));
            return;
        }
        try (Lines lines = Lines.of(options.tokenFile)) {
            for (String token = lines.first("tokens"); token != null; token = lines.next()) {
                try {
                    Greeting.requireWithin(maxBytes, "token", token);
                } catch (IllegalStateException tooLong) {
                    throw lines.fault(tooLong.getMessage());
                }
                tokens.add(token);
            }
        }
    }
}
