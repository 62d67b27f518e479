package dev.tickwire.internal.client;

import static dev.tickwire.internal.wire.catalog.CatalogCodec.bounded;
import static dev.tickwire.internal.wire.catalog.CatalogCodec.plain;
import static dev.tickwire.internal.wire.catalog.CatalogCodec.sized;

import dev.tickwire.internal.wire.catalog.BuiltIns;
import dev.tickwire.internal.wire.catalog.ByteWriter;
import dev.tickwire.internal.wire.catalog.Catalog;
import dev.tickwire.internal.wire.catalog.CatalogBuilder;
import dev.tickwire.internal.wire.catalog.CatalogCodec;
import dev.tickwire.internal.wire.catalog.CatalogField;
import dev.tickwire.internal.wire.catalog.CodecKind;
import dev.tickwire.internal.wire.catalog.Hints;
import dev.tickwire.internal.wire.catalog.Message;
import dev.tickwire.internal.wire.catalog.Position;
import dev.tickwire.internal.wire.catalog.Section;
import dev.tickwire.internal.wire.catalog.TickWriter;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** A catalog as a Tickwire game would have it, and frames to go with it. */
public final class Harbour {
    public static final long SEATED_TICK = 1000;
    public static final long HASH = 0xabcdef;

    static final int INSTANCE_NET_ID = 1;
    static final int OWN_NET_ID = 2;

    static final Section CARGO = Section.of(List.of(
            new CatalogField("item.open", plain(CodecKind.BOOL)), ranged("item.tons", plain(CodecKind.U8), 1, 50, 0)));

    static final Section MISSED = Section.of(List.of(
            new CatalogField("item.ago", plain(CodecKind.U8)),
            new CatalogField("item.code", plain(CodecKind.U8)),
            new CatalogField("item.reason", sized(CodecKind.STR, 64))));

    public static final Catalog CATALOG = builder().build();

    final ByteWriter out = new ByteWriter();
    final TickWriter writer = new TickWriter(out);

    /** Begins a frame, some ticks after the WELCOME. */
    public Harbour(long tick, int flags) {
        writer.begin((SEATED_TICK + tick) & 0xffff_ffffL, flags, 80_000);
    }

    static CatalogBuilder empty() {
        return new CatalogBuilder(
                new Catalog.App("harbour", 1), new Catalog.Timing(50_000, 2), new Catalog.Limits(4096, 64, 0));
    }

    private static CatalogBuilder builder() {
        CatalogCodec pos = bounded(16, List.of(0.0, 0.0), List.of(1024.0, 1024.0));
        CatalogCodec future =
                new CatalogCodec(CodecKind.UNKNOWN, "rgb", 0, List.of(), List.of(), 0, 0, 0, 0, null, 0, 0, 3);
        CatalogField colour = new CatalogField("colour", future);
        CatalogField tide = new CatalogField(
                "tide", sized(CodecKind.BITS, 2), new CatalogField.Enumeration("Tide", List.of("LOW", "HIGH")), null);
        CatalogField heading = new CatalogField(
                "heading",
                sized(CodecKind.ANGLE, 16),
                null,
                CatalogField.ANGLE,
                new Hints(new Hints.Bounds(0, 6.2832, 3), false, null));
        CatalogField since = tick("since");
        CatalogField cargo = new CatalogField(
                "cargo", sized(CodecKind.BLOB, 32), null, null, new Hints(null, false, new Hints.Items(3, CARGO)));
        CatalogField refusals = new CatalogField(
                "refusals",
                sized(CodecKind.BLOB, 999),
                null,
                null,
                new Hints(null, false, new Hints.Items(255, MISSED)));
        CatalogField depth = ranged("hull.depth", bounded(8, List.of(0.0), List.of(25.6)), 0, 20, 1);
        CatalogField name = new CatalogField("hull.name", sized(CodecKind.STR, 4));
        CatalogField wind = ranged("wind", CatalogCodec.vec(2, 8, 0.1), -5, 5, 1);
        List<Position.Axis> axes = List.of(new Position.Axis("east", false), new Position.Axis("row", true));
        return empty().archetype(
                        "instance",
                        null,
                        List.of(new CatalogField("tickwire:instanceId", plain(CodecKind.U32))),
                        Map.of("main", List.of(tide)),
                        Map.of())
                .archetype(
                        "player",
                        null,
                        List.of(),
                        Map.of(),
                        Map.of("own", List.of(new CatalogField("coins", plain(CodecKind.U8)))))
                .archetype(
                        "Boat",
                        new Position(true, pos, CatalogCodec.vel(2, 16, 1), axes),
                        List.of(),
                        Map.of("main", List.of(cargo, colour, depth, heading, name, since, wind)),
                        Map.of())
                .archetype("Buoy", null, List.of(), Map.of(), Map.of())
                .event(
                        "Refused",
                        "session",
                        List.of(
                                new CatalogField("command", plain(CodecKind.U16)),
                                new CatalogField("reason", sized(CodecKind.STR, 64))))
                .event("SeatResumed", "session", List.of(tick("clockZero"), refusals))
                .command("ring", false, null, List.of())
                .command("launch", false, null, List.of(cargo, colour, depth, heading, name, since, tide, wind))
                .command(
                        "tow",
                        false,
                        null,
                        List.of(new CatalogField("boats", CatalogCodec.list(plain(CodecKind.ENTITY_REF), 0, 100))))
                .command(
                        "aim",
                        false,
                        null,
                        List.of(
                                new CatalogField("at", plain(CodecKind.TICK_LO)),
                                new CatalogField("renderPart", plain(CodecKind.U8)),
                                tick("renderTick")))
                .clientRegion(pos)
                .grid("traffic", List.of(-10.0, 0.0), 10, List.of(4, 3), List.of("Boat", "player"))
                .builtInMetric(BuiltIns.ARCHETYPE_ENTITIES, List.of())
                .metric("fog", "m", plain(CodecKind.VARU), false, false, List.of());
    }

    private static CatalogField tick(String name) {
        return new CatalogField(name, plain(CodecKind.U32), null, null, new Hints(null, true, null));
    }

    private static CatalogField ranged(String name, CatalogCodec codec, double min, double max, int decimals) {
        return new CatalogField(name, codec, null, null, new Hints(new Hints.Bounds(min, max, decimals), false, null));
    }

    static Catalog.Archetype archetype(String name) {
        return CATALOG.archetypes().stream()
                .filter(type -> type.name().equals(name))
                .findAny()
                .orElseThrow();
    }

    public static byte[] welcome(byte[] catalogJson) {
        return welcome(catalogJson, HASH, SEATED_TICK);
    }

    static byte[] welcome(byte[] catalogJson, long hash, long tick) {
        return new Message.Welcome(0, 0, 1, new byte[16], tick, 50_000, hash, catalogJson).toBytes();
    }

    /** Adds what a first frame must have. */
    public Harbour seat() {
        return instance().enter("player", OWN_NET_ID).self(0, 10);
    }

    Harbour instance() {
        return enter("instance", INSTANCE_NET_ID, Map.of("tickwire:instanceId", 77, "tide", "HIGH"));
    }

    Harbour enter(String type, long netId) {
        return enter(type, netId, Map.of());
    }

    /** A boat enters at 100, 200, and goes 0.25 along each axis in a tick. */
    Harbour enter(String type, long netId, Map<String, ?> values) {
        Catalog.Archetype archetype = archetype(type);
        writer.enter(archetype, netId);
        Position position = archetype.position();
        if (position != null) position.write(out, new double[] {100, 200}, new double[] {0.25, 0.25}, SEATED_TICK, 0);
        archetype.enter().write(out, values);
        archetype.groups().forEach(group -> group.section().write(out, values));
        return this;
    }

    Harbour leave(String type, long netId) {
        writer.leave(archetype(type), netId);
        return this;
    }

    Harbour self(int lastSeq, int coins) {
        writer.self(archetype("player"), OWN_NET_ID, lastSeq, 1);
        out.u8(coins);
        return this;
    }

    Harbour with(Consumer<Harbour> blocks) {
        blocks.accept(this);
        return this;
    }

    public byte[] bytes() {
        writer.end();
        return out.toBytes();
    }
}
