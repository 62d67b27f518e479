package dev.tickwire.internal.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tickwire.internal.session.Caller;
import java.net.URLDecoder;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The request that would have opened a WebSocket.
 *
 * @param query with its question mark, unless it is empty
 * @param headerLines by names in lower case
 */
public record Upgrade(String query, List<String> subprotocols, Map<String, List<String>> headerLines)
        implements Caller {
    @Override
    public List<String> parameters(String name) {
        return Stream.of(query.split("[?&]", -1))
                .map(parameter -> parameter.split("=", 2))
                .filter(parts -> parts[0].equals(name))
                .map(parts -> parts.length == 1 ? "" : URLDecoder.decode(parts[1], UTF_8))
                .toList();
    }

    @Override
    public List<String> headers(String name) {
        return headerLines.getOrDefault(name.toLowerCase(Locale.ROOT), List.of());
    }
}
