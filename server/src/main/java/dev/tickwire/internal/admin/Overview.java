package dev.tickwire.internal.admin;

import dev.tickwire.internal.cluster.Membership;
import dev.tickwire.internal.cluster.Node;
import dev.tickwire.internal.guard.Counts;
import dev.tickwire.internal.model.Settings;
import dev.tickwire.internal.seating.Directory;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** The whole server at one moment, for the dashboard's first page. */
record Overview(
        long nowMs,
        double load,
        long connections,
        boolean isDraining,
        List<GameLine> games,
        @Nullable Nodes cluster) {
    record Nodes(boolean isConnected, List<NodeLine> nodes) {}

    record NodeLine(
            String url,
            boolean isSelf,
            String state,
            double load,
            long players,
            int instances,
            List<Node.Hosted> games) {}

    record GameLine(
            String name,
            int tickRate,
            int sendRate,
            int instances,
            long players,
            long ticks,
            double tickMs,
            long bytes,
            long updates,
            long skippedUpdates) {}

    /** @param meters must count from the start, and not by steps */
    static Overview of(
            long nowMs, Map<String, Directory> games, Membership.@Nullable View cluster, MeterRegistry meters) {
        return new Overview(
                nowMs,
                meters.get("tickwire.load").tag("thread", "busiest").gauge().value(),
                (long) meters.get("tickwire.connections").gauge().value(),
                games.values().stream().anyMatch(Directory::isClosed),
                games.values().stream().map(game -> describe(game, meters)).toList(),
                cluster == null
                        ? null
                        : new Nodes(
                                cluster.isConnected(),
                                cluster.nodes().stream().map(Overview::describe).toList()));
    }

    private static NodeLine describe(Node node) {
        return new NodeLine(
                node.url().text(),
                node.isSelf(),
                node.state().name().toLowerCase(Locale.ROOT),
                node.load(),
                node.players(),
                node.instances(),
                node.games());
    }

    private static GameLine describe(Directory game, MeterRegistry meters) {
        Settings settings = game.settings();
        Counts counts = game.reports().counts;
        Timer ticks = meters.get("tickwire.tick").tag("game", settings.name()).timer();
        return new GameLine(
                settings.name(),
                settings.tickRate(),
                settings.sendRate(),
                game.size(),
                counts.players(),
                ticks.count(),
                ticks.totalTime(TimeUnit.MILLISECONDS),
                counts.bytes.sum(),
                counts.updates.sum(),
                counts.skippedUpdates.sum());
    }
}
