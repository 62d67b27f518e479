package dev.tickwire.internal.catalog;

import static java.util.Objects.requireNonNull;

import dev.tickwire.internal.model.StatModel;
import dev.tickwire.internal.replication.ObjectTable;
import dev.tickwire.internal.replication.Replica;
import dev.tickwire.internal.replication.Traffic;
import dev.tickwire.internal.replication.Vitals;
import dev.tickwire.internal.wire.catalog.BuiltIns;
import dev.tickwire.internal.wire.catalog.CatalogBuilder;
import dev.tickwire.internal.wire.catalog.CatalogCodec;
import dev.tickwire.internal.wire.catalog.CodecKind;
import dev.tickwire.internal.wire.catalog.TickWriter;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What an instance's STATS blocks say. */
final class Figures {
    private static final String TICK_P50 = "typhon.tick.p50";
    private static final String TICK_P99 = "typhon.tick.p99";
    private static final String SESSIONS = "typhon.sessions";
    private static final String OUT_BYTES = "typhon.net.outBytesPerSec";
    private static final String SESSION_OUT_BYTES = "typhon.session.outBytesPerSec";
    private static final String SKIPPED_FRAMES = "typhon.session.skippedFrames";
    private static final String DROPPED_COMMANDS = "typhon.session.droppedCommands";

    /** The objects of each archetype, or zero if they can hide. */
    final int[] population;

    private final CatalogFormat format;
    private final ObjectTable table;
    private final Vitals vitals;
    private final Map<String, StatModel> own;
    private final Rate outBytes;
    private double tickP50;
    private double tickP99;
    private long dueTick = -1;

    /** A running total, as its rise in each second of game time. */
    static final class Rate {
        private long total;
        private long tick;
        private long perSecond;

        Rate(long total, long tick) {
            this.total = total;
            this.tick = tick;
        }

        void measure(long newTotal, long newTick, int tickRate) {
            perSecond = Math.min(Integer.MAX_VALUE, (newTotal - total) * tickRate / Math.max(1, newTick - tick));
            total = newTotal;
            tick = newTick;
        }
    }

    Figures(CatalogFormat format, ObjectTable table, Vitals vitals) {
        this.format = format;
        this.table = table;
        this.vitals = vitals;
        population = new int[format.catalog().archetypes().size()];
        own = format.game().stats().stream()
                .collect(Collectors.toMap(stat -> stat.field().getName(), stat -> stat));
        outBytes = new Rate(vitals.bytes(), vitals.pace().now().tick());
    }

    static void declare(CatalogBuilder catalog, List<StatModel> stats) {
        Stream.of(
                        TICK_P50,
                        TICK_P99,
                        BuiltIns.ARCHETYPE_ENTITIES,
                        SESSIONS,
                        OUT_BYTES,
                        SESSION_OUT_BYTES,
                        SKIPPED_FRAMES,
                        DROPPED_COMMANDS)
                .forEach(name -> catalog.builtInMetric(name, List.of()));
        for (StatModel stat : stats) {
            boolean counter = stat.terms().counter();
            CodecKind kind =
                    counter ? CodecKind.VARU : stat.field().getType() == int.class ? CodecKind.VARI : CodecKind.F32;
            catalog.metric(
                    stat.field().getName(),
                    stat.terms().unit(),
                    CatalogCodec.plain(kind),
                    stat.perPlayer(),
                    counter,
                    List.of());
        }
    }

    void refresh(long tick) {
        int tickRate = format.settings().tickRate();
        if (tick % tickRate != 0) return;
        dueTick = tick;
        outBytes.measure(vitals.bytes(), tick, tickRate);
        tickP50 = vitals.pace().costMillis(0.5);
        tickP99 = vitals.pace().costMillis(0.99);
    }

    void writeIfDue(TickWriter blocks, long tick, Replica player, Traffic traffic, Rate sessionBytes) {
        if (tick != dueTick) return;
        sessionBytes.measure(traffic.bytes(), tick, format.settings().tickRate());
        blocks.stats(format.catalog(), (metric, label) -> switch (metric.name()) {
            case TICK_P50 -> tickP50;
            case TICK_P99 -> tickP99;
            case BuiltIns.ARCHETYPE_ENTITIES -> population[label];
            case SESSIONS -> vitals.viewers();
            // The true total would give away how much the others are told, so this session's stands for each of theirs.
            case OUT_BYTES ->
                (double)
                        (vitals.hasSecrets()
                                ? Math.min(Integer.MAX_VALUE, sessionBytes.perSecond * vitals.viewers())
                                : outBytes.perSecond);
            case SESSION_OUT_BYTES -> (double) sessionBytes.perSecond;
            case SKIPPED_FRAMES -> (double) traffic.skippedFrames();
            case DROPPED_COMMANDS -> (double) traffic.droppedCommands();
            default ->
                requireNonNull(own.get(metric.name()))
                        .read((metric.perSession() ? player : table.at(ObjectTable.INSTANCE_SLOT)).source());
        });
    }
}
