package dev.tickwire.internal.server;

import dev.tickwire.Game;
import dev.tickwire.internal.admin.AdminSettings;
import dev.tickwire.internal.cluster.ClusterSettings;
import dev.tickwire.internal.http.Origin;
import dev.tickwire.internal.transport.TransportSettings;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a server's builder was told. The builder has checked each value, and this checks them against each other.
 *
 * @param drainOnExit null to add no shutdown hook
 * @param registry the application's
 */
public record ServerSettings(
        List<Game> games,
        String host,
        int port,
        Map<Game, Integer> tcpPorts,
        Set<Origin> origins,
        TransportSettings transport,
        int inboundBytesPerSecond,
        double maxLoad,
        Duration hangDeadline,
        @Nullable Duration drainOnExit,
        @Nullable AdminSettings admin,
        @Nullable MeterRegistry registry,
        @Nullable ClusterSettings cluster) {
    public ServerSettings {
        if (games.isEmpty()) throw new IllegalArgumentException("The server has no game. Call game() before start().");
        Set<String> names = new HashSet<>();
        for (Game game : games) {
            if (!names.add(game.name())) {
                throw new IllegalArgumentException(
                        "Two games are named %s. A name is a path on the server, so give each its own."
                                .formatted(game.name()));
            }
        }
        Set<Integer> ports = new HashSet<>(Set.of(port));
        tcpPorts.forEach((game, tcpPort) -> {
            if (!games.contains(game)) {
                throw new IllegalArgumentException(
                        "%s has a TCP port, but is not one of the server's games. Give the same Game to game()."
                                .formatted(game.name()));
            }
            if (tcpPort != 0 && !ports.add(tcpPort)) {
                throw new IllegalArgumentException(
                        "The server has another use for %d, the TCP port of %s. Give it a port of its own."
                                .formatted(tcpPort, game.name()));
            }
        });
    }
}
