package dev.tickwire.internal.wire.catalog;

import dev.tickwire.internal.wire.catalog.Catalog.CommandType;
import dev.tickwire.internal.wire.catalog.Catalog.EventType;
import dev.tickwire.internal.wire.catalog.Catalog.Metric;
import java.util.List;
import java.util.Optional;

/** The event, command and metrics whose names, indices and shapes the protocol fixes. */
public final class BuiltIns {
    static final int FIRST_OWN_MESSAGE = 16;
    static final int FIRST_OWN_METRIC = 32;
    static final String METRIC_PREFIX = "typhon.";
    static final String RESERVED_COMMAND = "SubscribeRequest";

    public static final String CLIENT_REGION = "ClientRegion";
    public static final String ARCHETYPE_ENTITIES = "typhon.archetype.entities";
    public static final String SYSTEM_MEAN = "typhon.system.mean";

    public static final EventType EVENTS_LOST = new EventType(
            0,
            "EventsLost",
            "session",
            Section.of(List.of(new CatalogField("count", CatalogCodec.plain(CodecKind.VARU)))));

    private static final List<Metric> METRICS = List.of(
            listed(0, "tick.p50", "ms"),
            listed(1, "tick.p99", "ms"),
            listed(2, "system.mean", "ms"),
            listed(3, "archetype.entities", "count"),
            listed(4, "sessions", "count"),
            listed(5, "net.outBytesPerSec", "B/s"),
            listed(6, "subscriptions.track.p99", "ms"),
            listed(7, "durability.wait.p99", "ms"),
            listed(8, "session.outBytesPerSec", "B/s"),
            listed(9, "session.skippedFrames", "count"),
            listed(10, "session.droppedCommands", "count"));

    private BuiltIns() {}

    /** Returns the command with which a client names the area it wants to see, given its corners' codec. */
    static CommandType clientRegion(CatalogCodec vertex) {
        List<CatalogField> fields = List.of(
                new CatalogField("altitudeM", CatalogCodec.plain(CodecKind.F16)),
                new CatalogField("budgetKiBps", CatalogCodec.plain(CodecKind.U16)),
                new CatalogField(
                        "vertices", CatalogCodec.list(vertex, vertex.kind().components() + 1, 16)));
        return new CommandType(0, CLIENT_REGION, true, new Catalog.Rate(5, 5), Section.of(fields));
    }

    static boolean isClientRegion(CommandType command) {
        return command.section().fields().stream()
                .map(field -> field.codec().of())
                .anyMatch(vertex -> vertex != null
                        && (vertex.kind() == CodecKind.POS2 || vertex.kind() == CodecKind.POS3)
                        && command.equals(clientRegion(vertex)));
    }

    /** Returns the built-in metric of a name, if there is one, with some labels. */
    static Optional<Metric> metric(String name, List<String> labels) {
        return METRICS.stream()
                .filter(metric -> metric.name().equals(name))
                .findAny()
                .map(it -> new Metric(it.idx(), name, it.unit(), it.codec(), it.perSession(), it.counter(), labels));
    }

    private static Metric listed(int idx, String name, String unit) {
        CatalogCodec codec = CatalogCodec.plain(unit.equals("ms") ? CodecKind.F16 : CodecKind.VARU);
        boolean perSession = name.startsWith("session.");
        return new Metric(
                idx, METRIC_PREFIX + name, unit, codec, perSession, perSession && unit.equals("count"), List.of());
    }
}
