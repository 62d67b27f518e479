package dev.tickwire.internal.redis;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Locale;

/** The Lua scripts beside this class, each of which Redis runs whole and alone. */
enum Script {
    ENROL,
    REPORT,
    NODES,
    SEAT,
    LEAVE;

    /** In the order that common.lua names them. */
    private static final List<String> KEYS = List.of("meta", "nodes", "facts", "owned", "gone", "promises", "due");

    /** Nodes of different releases share a directory during a deploy, so a change that they couldn't share needs a new one. */
    private static final String FORMAT = "v1:";

    static String[] keys(String prefix) {
        return KEYS.stream().map(name -> prefix + FORMAT + name).toArray(String[]::new);
    }

    static String factsKey(String prefix) {
        return prefix + FORMAT + "facts";
    }

    String source() {
        return read("common") + read(name().toLowerCase(Locale.ROOT));
    }

    private static String read(String name) {
        try (InputStream in = requireNonNull(Script.class.getResourceAsStream(name + ".lua"), name)) {
            return new String(in.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
