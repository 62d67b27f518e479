package dev.tickwire.internal.catalog;

import static java.util.Objects.requireNonNull;

import dev.tickwire.internal.model.Area;
import dev.tickwire.internal.model.GameModel;
import dev.tickwire.internal.model.GridModel;
import dev.tickwire.internal.model.Limits;
import dev.tickwire.internal.model.ObjectModel;
import dev.tickwire.internal.model.Settings;
import dev.tickwire.internal.replication.Format;
import dev.tickwire.internal.replication.Greeting;
import dev.tickwire.internal.replication.ObjectTable;
import dev.tickwire.internal.replication.Vitals;
import dev.tickwire.internal.replication.Wishes;
import dev.tickwire.internal.wire.CloseCode;
import dev.tickwire.internal.wire.ProtocolException;
import dev.tickwire.internal.wire.catalog.CanonicalJson;
import dev.tickwire.internal.wire.catalog.Catalog;
import dev.tickwire.internal.wire.catalog.CatalogBuilder;
import dev.tickwire.internal.wire.catalog.CatalogWriter;
import dev.tickwire.internal.wire.catalog.JoinPayload;
import dev.tickwire.internal.wire.catalog.Message;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;

/** One game on the catalog wire. Threads can share it. */
public final class CatalogFormat implements Format {
    /** Half of the usual rate. Each ping costs a read and a write, and those are most of what a viewer costs. */
    static final int PING_HZ = 2;

    private static final int LEAST_FRAME_BYTES = 2 << 20;

    /** Enough for all of a WELCOME but its catalog. */
    private static final int WELCOME_HEADER_BYTES = 64;

    private final GameModel game;

    /** The game's objects are in the order of their names, as archetypes are. */
    private final List<ObjectType> types;

    private final Map<ObjectModel, Catalog.Archetype> archetypes = new HashMap<>();
    private final Messages messages;
    private final Commands commands;
    private final ViewShapes viewShapes;
    private final Catalog catalog;
    private final byte[] json;
    private final long hash;
    private final AtomicInteger sessions = new AtomicInteger();

    /** Throws {@link IllegalArgumentException} for a game that is past one of the protocol's limits. */
    public CatalogFormat(GameModel game) {
        this.game = game;
        Layouts layouts = new Layouts();
        types = game.objects().stream()
                .map(model -> new ObjectType(model, game, layouts))
                .toList();
        messages = new Messages(game, layouts);
        commands = new Commands(game, layouts);
        viewShapes = new ViewShapes(game);
        catalog = declare().build();
        messages.learnIndices(catalog);
        for (Catalog.Archetype archetype : catalog.archetypes())
            archetypes.put(types.get(archetype.idx()).model, archetype);
        json = CatalogWriter.write(catalog);
        hash = CanonicalJson.hash(json);
        if (json.length > Message.Welcome.MAX_BYTES - WELCOME_HEADER_BYTES) {
            throw new IllegalArgumentException(
                    "The catalog of \"%s\" has %d bytes, and a WELCOME holds 1 MiB. Declare fewer fields."
                            .formatted(game.settings().name(), json.length));
        }
    }

    private CatalogBuilder declare() {
        Settings settings = game.settings();
        int periodMicros = (int) Math.round(1e6 / settings.tickRate());
        CatalogBuilder builder = new CatalogBuilder(
                new Catalog.App(settings.name(), 1),
                new Catalog.Timing(
                        periodMicros, PING_HZ, settings.sendRate() < settings.tickRate() ? settings.sendRate() : 0),
                new Catalog.Limits(frameBytes(), commands.maxMessageBytes(), (int)
                        settings.grace().toMillis()));
        settings.kinds().forEach(builder::sessionKind);
        types.forEach(type -> type.declare(builder));
        messages.declare(builder);
        commands.declare(builder);
        Figures.declare(builder, game.stats());
        for (GridModel grid : game.grids()) {
            Area area = grid.area();
            builder.grid(
                    grid.name(),
                    List.of(area.minX(), area.minY()),
                    grid.cellSize(),
                    List.of((int) area.columns(grid.cellSize()), (int) area.rows(grid.cellSize())),
                    grid.types().stream().map(ObjectModel::name).toList());
        }
        return builder;
    }

    /**
     * Objects get half of a frame, which must hold a first one's instance, player and another object. The other half is
     * for the owner's fields, every grid in full, and events. The protocol holds a command's caps to this limit too.
     */
    private int frameBytes() {
        double largestObject =
                types.stream().mapToDouble(ObjectType::maxBytes).max().orElseThrow();
        double gridBytes = game.grids().stream()
                .mapToDouble(grid -> 3.0 * grid.cellCount() * (1 + grid.types().size()))
                .sum();
        double needed = 6 * largestObject + 2 * (messages.maxBytes() + gridBytes) + commands.maxMessageBytes();
        return (int) Math.min(Limits.GREATEST_BYTES, LEAST_FRAME_BYTES * Math.ceil(0.75 + needed / LEAST_FRAME_BYTES));
    }

    @Override
    public String name() {
        return "catalog";
    }

    public Catalog catalog() {
        return catalog;
    }

    /** Returns the catalog's exact bytes. Don't change the array. */
    public byte[] json() {
        return json;
    }

    public long hash() {
        return hash;
    }

    /** Reads a HELLO's payload. To the protocol that is only bytes, so a fault in it is thrown as a refused join. */
    public Map<String, Object> readJoin(byte[] payload) {
        try {
            return JoinPayload.read(game.schema().join(), payload);
        } catch (ProtocolException fault) {
            throw new ProtocolException(refusedJoinCode(), fault.reason());
        }
    }

    public CallReader newCallReader() {
        return new CallReader(commands);
    }

    @Override
    public Cache newCache(ObjectTable table, Vitals vitals) {
        return new CatalogCache(this, table, vitals);
    }

    /** The protocol keeps 4003 for an unknown kind, and has an application refuse with a code of its own. */
    @Override
    public int refusedJoinCode() {
        return CloseCode.FIRST_OF_GAME;
    }

    byte[] welcome(Greeting greeting, long tick) {
        Wishes granted = greeting.granted();
        return new Message.Welcome(
                        Catalog.MINOR,
                        (granted.stats() ? Message.CAP_STATS : 0) | (granted.debug() ? Message.CAP_DEBUG : 0),
                        sessions.incrementAndGet(),
                        Objects.requireNonNullElse(greeting.resumeToken(), new byte[Message.RESUME_TOKEN_BYTES]),
                        tick,
                        catalog.tick().periodUs(),
                        hash,
                        granted.knowsSchema() ? new byte[0] : json)
                .toBytes();
    }

    GameModel game() {
        return game;
    }

    Settings settings() {
        return game.settings();
    }

    Messages messages() {
        return messages;
    }

    ViewShapes viewShapes() {
        return viewShapes;
    }

    Catalog.Archetype archetypeOf(ObjectModel model) {
        return requireNonNull(archetypes.get(model));
    }

    ObjectType typeOf(Catalog.Archetype archetype) {
        return types.get(archetype.idx());
    }
}
