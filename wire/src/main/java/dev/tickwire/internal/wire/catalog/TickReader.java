package dev.tickwire.internal.wire.catalog;

import dev.tickwire.internal.wire.ProtocolException;
import dev.tickwire.internal.wire.catalog.Catalog.Archetype;
import dev.tickwire.internal.wire.catalog.Catalog.EventType;
import dev.tickwire.internal.wire.catalog.Catalog.Grid;
import dev.tickwire.internal.wire.catalog.Catalog.Group;
import dev.tickwire.internal.wire.catalog.Catalog.Metric;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/** Reads the body of one TICK. */
final class TickReader {
    private static final long MAX_NET_ID = 0xffff_ffffL;

    private final Catalog catalog;
    private final long tick;
    private final BitSet archetypesSeen = new BitSet();

    private final @Nullable FieldMeter meter;

    private TickReader(Catalog catalog, long tick, @Nullable FieldMeter meter) {
        this.meter = meter;
        this.catalog = catalog;
        this.tick = tick;
    }

    static Tick read(Catalog catalog, ByteReader in, @Nullable FieldMeter meter) {
        TickReader reader = new TickReader(catalog, in.u32(), meter);
        int flags = in.u8();
        long periodUs = (flags & Tick.PERIOD) == 0 ? 0 : in.u32();
        List<Tick.Block> blocks = new ArrayList<>();
        while (!in.atEnd()) {
            Tick.Block block = reader.block(in.u8(), in.block());
            if (block != null) blocks.add(block);
        }
        return new Tick(reader.tick, flags, periodUs, blocks);
    }

    private Tick.@Nullable Block block(int type, ByteReader in) {
        return switch (type) {
            case Tick.Entities.TYPE -> whole("ENTITIES", in, this::entities);
            case Tick.Events.TYPE -> whole("EVENTS", in, this::events);
            case Tick.Self.TYPE -> whole("SELF", in, this::self);
            case Tick.Aggregate.TYPE -> whole("AGG", in, this::aggregate);
            case Tick.Stats.TYPE -> whole("STATS", in, this::stats);
            case Tick.Debug.TYPE -> whole("DEBUG", in, DebugReader::read);
            case Tick.Acks.TYPE -> whole("ACKS", in, TickReader::acks);
            case Tick.Sources.TYPE -> whole("SOURCES", in, TickReader::sources);
            case Tick.Ext.TYPE -> whole("EXT", in, ext -> new Tick.Ext(ext.varu(), ext.rest()));
            default -> null;
        };
    }

    private static Tick.Block whole(String name, ByteReader in, Function<ByteReader, Tick.Block> read) {
        try {
            Tick.Block block = read.apply(in);
            in.expectEnd();
            return block;
        } catch (ProtocolException e) {
            throw e.in(name);
        }
    }

    private Tick.Entities entities(ByteReader in) {
        Archetype archetype = catalog.archetype(in.varu());
        try {
            if (archetypesSeen.get(archetype.idx())) throw ProtocolException.malformed("a second block in one frame");
            archetypesSeen.set(archetype.idx());
            return new Tick.Entities(
                    archetype,
                    runs(in, netId -> enter(archetype, netId, in)),
                    runs(in, netId -> move(archetype, netId, in)),
                    runs(in, netId -> state(archetype, netId, in)),
                    runs(in, netId -> netId));
        } catch (ProtocolException e) {
            throw e.in(archetype.name());
        }
    }

    private static <T> List<T> runs(ByteReader in, LongFunction<T> record) {
        List<T> records = new ArrayList<>();
        for (long runsLeft = in.varu(); runsLeft > 0; runsLeft--) {
            long count = in.varu();
            if (count == 0) throw ProtocolException.malformed("a run is empty");
            for (long netId = -1; count > 0; count--) {
                netId += 1 + in.varu();
                if (netId > MAX_NET_ID) throw ProtocolException.malformed("netId %d is over 32 bits".formatted(netId));
                records.add(record.apply(netId));
            }
        }
        return records;
    }

    private Tick.Enter enter(Archetype archetype, long netId, ByteReader in) {
        Position position = archetype.position();
        Segment segment = position == null ? null : segment(archetype, position, in);
        Map<String, Object> values = archetype.enter().read(in, tick, archetype.name(), meter);
        for (Group group : archetype.groups()) values.putAll(group.section().read(in, tick, archetype.name(), meter));
        return new Tick.Enter(netId, segment, values);
    }

    private Tick.Move move(Archetype archetype, long netId, ByteReader in) {
        Position position = archetype.position();
        if (position == null || !position.moves()) throw ProtocolException.malformed("a segment, but it doesn't move");
        return new Tick.Move(netId, segment(archetype, position, in));
    }

    private Segment segment(Archetype archetype, Position position, ByteReader in) {
        long bitsBefore = in.positionBits();
        Segment segment = position.read(in, tick);
        if (meter != null) {
            double share = (double) (in.positionBits() - bitsBefore) / position.axes();
            for (Position.Axis axis : position.names()) meter.charge(archetype.name(), axis.name(), share);
        }
        return segment;
    }

    private Tick.State state(Archetype archetype, long netId, ByteReader in) {
        int mask = in.u8();
        if (mask == 0) throw ProtocolException.malformed("a state's mask is 0");
        return new Tick.State(netId, mask, masked(archetype, archetype.groups(), mask, in));
    }

    private Map<String, Object> masked(Archetype archetype, List<Group> groups, int mask, ByteReader in) {
        if (mask >>> groups.size() != 0) {
            throw ProtocolException.malformed("the mask %02x has a bit with no group".formatted(mask));
        }
        Map<String, Object> values = new LinkedHashMap<>();
        for (int bit = 0; bit < groups.size(); bit++) {
            if ((mask & (1 << bit)) != 0)
                values.putAll(groups.get(bit).section().read(in, tick, archetype.name(), meter));
        }
        return values;
    }

    private Tick.Events events(ByteReader in) {
        return new Tick.Events(in.counted(() -> {
            EventType type = catalog.event(in.varu());
            try {
                return new Tick.Event(type, type.section().read(in, tick, type.name(), meter));
            } catch (ProtocolException e) {
                throw e.in(type.name());
            }
        }));
    }

    private Tick.Self self(ByteReader in) {
        long archetypeIdx = in.varu();
        long netId = in.varu();
        int lastSeq = in.u16();
        int mask = in.u8();
        if (netId == 0) {
            if (archetypeIdx != 0 || mask != 0) throw ProtocolException.malformed("netId 0 has an archetype or a mask");
            return new Tick.Self(null, 0, lastSeq, 0, Map.of());
        }
        Archetype archetype = catalog.archetype(archetypeIdx);
        return new Tick.Self(archetype, netId, lastSeq, mask, masked(archetype, archetype.ownerGroups(), mask, in));
    }

    private Tick.Aggregate aggregate(ByteReader in) {
        Grid grid = catalog.grid(in.varu());
        boolean reset = (in.u8() & 1) != 0;
        Map<Integer, List<Long>> cells = new LinkedHashMap<>();
        long cell = -1;
        for (long left = in.varu(); left > 0; left--) {
            cell += 1 + in.varu();
            if (cell >= grid.cellCount()) {
                throw ProtocolException.malformed("cell %d is outside a grid of %d".formatted(cell, grid.cellCount()));
            }
            List<Long> counts = new ArrayList<>();
            for (int i = 0; i < grid.archetypes().size(); i++) counts.add(in.varu());
            cells.put((int) cell, List.copyOf(counts));
        }
        return new Tick.Aggregate(grid, reset, cells);
    }

    private Tick.Stats stats(ByteReader in) {
        Map<String, List<Double>> byName = new LinkedHashMap<>();
        for (Metric metric : catalog.metricsInWireOrder()) {
            CatalogCodec codec = metric.codec();
            List<Double> values = new ArrayList<>();
            for (int i = 0; i < metric.valueCount(); i++) {
                if (codec.kind() == CodecKind.UNKNOWN) in.skip(codec.fixedBytes());
                else values.add(codec.decode(codec.readCode(in), 0, tick));
            }
            if (!values.isEmpty()) byName.put(metric.name(), List.copyOf(values));
        }
        return new Tick.Stats(byName);
    }

    private static Tick.Acks acks(ByteReader in) {
        return new Tick.Acks(in.counted(() -> new Tick.Ack(in.u16(), in.u8())));
    }

    private static Tick.Sources sources(ByteReader in) {
        return new Tick.Sources(in.counted(() -> {
            int requestId = in.u16();
            int status = in.u8();
            if (status > 1) throw ProtocolException.malformed("the status is %d, not 0 or 1".formatted(status));
            return new Tick.Source(requestId, status == 1, status == 1 ? in.u16() : 0);
        }));
    }
}
