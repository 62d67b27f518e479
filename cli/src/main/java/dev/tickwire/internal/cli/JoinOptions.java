package dev.tickwire.internal.cli;

import dev.tickwire.client.Wire;
import dev.tickwire.internal.client.Address;
import dev.tickwire.internal.client.Destination;
import dev.tickwire.internal.client.Settings;
import dev.tickwire.internal.client.TcpAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** The options with which {@code bots} and {@code watch} say where to join, and as whom. */
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class JoinOptions {
    @Spec(Spec.Target.MIXEE)
    CommandSpec spec;

    @Parameters(paramLabel = "URL", description = "The game's URL, or its TCP port as tcp://HOST:PORT.")
    String url;

    @Option(
            names = "--wire",
            paramLabel = "WIRE",
            description = "packed or catalog. The default is packed, but TCP has only catalog.")
    @Nullable
    Wire wire;

    @Option(
            names = "--join",
            paramLabel = "FIELD=VALUE",
            description =
                    "Sets a join field, to text, an enum's name or JSON. It may be repeated. Other fields are made up.")
    Map<String, String> join = new LinkedHashMap<>();

    @Option(names = "--token", paramLabel = "TEXT", description = "A token for the game's admission.")
    @Nullable
    String token;

    @Option(names = "--token-file", paramLabel = "FILE", description = "Tokens, one a line, which are used in turn.")
    @Nullable
    Path tokenFile;

    @Option(names = "--room", paramLabel = "NAME", description = "A private room, by its name or invite code.")
    @Nullable
    String room;

    @Option(names = "--instance", paramLabel = "ID", description = "One public instance.")
    @Nullable
    Long instance;

    @Option(names = "--spectate", description = "Joins as a spectator, and takes no seat.")
    boolean spectate;

    @Option(
            names = "--kind",
            paramLabel = "NAME",
            description = "One of the game's kinds of session, on the catalog wire.")
    String kind = "";

    @Option(
            names = "--timeout",
            paramLabel = "TIME",
            description = "How long to wait for a seat, and for each update. The default is 10s.")
    Duration timeout = Settings.DEFAULT_TIMEOUT;

    /** Returns the game's address, if the options suit it and one another. */
    Address check() {
        require(
                !url.startsWith("tls://"),
                "A TCP port can't be reached over TLS. Give the game's https:// URL, with --wire catalog.");
        Address address;
        try {
            address = Address.parse(url);
        } catch (IllegalArgumentException e) {
            throw mistake(String.valueOf(e.getMessage()));
        }
        if (address instanceof TcpAddress) {
            require(wire != Wire.PACKED, "A TCP port has only the catalog wire. Give the game's http:// URL.");
            require(
                    room == null && instance == null && !spectate,
                    "A TCP port takes no --room, --instance or --spectate. Give the game's http:// URL.");
            wire = Wire.CATALOG;
        }
        require(kind.isEmpty() || wire == Wire.CATALOG, "--kind needs --wire catalog.");
        require(room == null || instance == null, "Give --room or --instance, but not both.");
        require(token == null || tokenFile == null, "Give --token or --token-file, but not both.");
        require(!timeout.isZero(), "--timeout must be more than 0.");
        return address;
    }

    Destination destination(int number) {
        Destination place = spectate ? Destination.ANYWHERE.asSpectator() : Destination.ANYWHERE;
        if (room != null) return place.inRoom(numbered(room, number));
        return instance == null ? place : place.inInstance(instance);
    }

    void require(boolean holds, String otherwise) {
        if (!holds) throw mistake(otherwise);
    }

    ParameterException mistake(String message) {
        return new ParameterException(spec.commandLine(), message);
    }

    /** Puts a client's number in place of each <code>{n}</code>. */
    static String numbered(String text, int number) {
        return text.replace("{n}", Integer.toString(number));
    }
}
