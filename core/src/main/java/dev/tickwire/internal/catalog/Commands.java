package dev.tickwire.internal.catalog;

import static java.util.Objects.requireNonNull;

import dev.tickwire.internal.engine.Call;
import dev.tickwire.internal.model.Area;
import dev.tickwire.internal.model.CommandModel;
import dev.tickwire.internal.model.GameModel;
import dev.tickwire.internal.model.Limits;
import dev.tickwire.internal.replication.Region;
import dev.tickwire.internal.replication.Verdict;
import dev.tickwire.internal.wire.ProtocolException;
import dev.tickwire.internal.wire.catalog.Catalog;
import dev.tickwire.internal.wire.catalog.CatalogBuilder;
import dev.tickwire.internal.wire.catalog.CatalogCodec;
import dev.tickwire.internal.wire.catalog.Message;
import dev.tickwire.math.Vec2;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A game's commands as a catalog has them, the library's own for naming a region included. */
final class Commands {
    private static final int HEADER_BYTES = 16;

    /** A region's corners are placed to at least this part of its greatest width. */
    private static final int STEPS_ACROSS_A_REGION = 1024;

    private final GameModel game;
    private final List<Layout> layouts;
    private final Map<String, Integer> indices = new HashMap<>();

    Commands(GameModel game, Layouts carriers) {
        this.game = game;
        layouts = game.commands().stream()
                .map(command -> carriers.ofMessage(command.sent()))
                .toList();
        for (CommandModel command : game.commands()) indices.put(command.name(), indices.size());
    }

    /** Returns the limit on a client's message, which any one legal command is within. */
    int maxMessageBytes() {
        double largest = layouts.stream().mapToDouble(Layout::maxBytes).max().orElse(0);
        return Limits.fitting(game.settings().limits().messageBytes(), HEADER_BYTES + largest);
    }

    void declare(CatalogBuilder catalog) {
        for (int i = 0; i < layouts.size(); i++) {
            CommandModel command = game.commands().get(i);
            catalog.command(
                    command.name(),
                    command.latest(),
                    rateOf(command),
                    layouts.get(i).section().fields());
        }
        Double regionWidth = game.settings().regionWidth();
        if (regionWidth != null) catalog.clientRegion(corners(Area.around(game.objects()), regionWidth));
    }

    /** To the protocol no rate means no limit, so a command with none tighter gives the one that all of them share. */
    private Catalog.Rate rateOf(CommandModel command) {
        Limits limits = game.settings().limits();
        int own = (int) Math.ceil(command.perSecond());
        if (own < limits.commandsPerSecond()) return new Catalog.Rate(own, own);
        return new Catalog.Rate(limits.commandsPerSecond(), Math.min(own, limits.commandBurst()));
    }

    /**
     * A region may hang over the world's edge, so the bounds are wider. Their step is a power of two, so that corners
     * which are in line stay exactly so.
     */
    private static CatalogCodec corners(Area world, double regionWidth) {
        double span = Math.max(world.maxX() - world.minX(), world.maxY() - world.minY()) + 3 * regionWidth;
        double size = Math.scalb(2.0, Math.getExponent(span));
        int bits = Math.scalb(size, -24) * STEPS_ACROSS_A_REGION <= regionWidth ? 24 : 32;
        double step = Math.scalb(size, -bits);
        List<Double> min = Stream.of(world.minX(), world.minY())
                .map(edge -> Math.floor((edge - regionWidth) / step) * step)
                .toList();
        return CatalogCodec.bounded(
                bits, min, min.stream().map(edge -> edge + size).toList());
    }

    Call read(long number, Message.Command command, long clientTick) {
        String name = command.type().name();
        Integer index = indices.get(name);
        if (index == null)
            return readRegion(number, (List<?>) requireNonNull(command.values().get("vertices")));
        Reading reading = new Reading(clientTick);
        try {
            Map<String, Object> params = layouts.get(index).readParams(command.values(), reading);
            String misfit = reading.misfit();
            return misfit == null
                    ? Call.of(number, index, params)
                    : Call.faulty(number, index, new Verdict(Verdict.REJECTED, misfit));
        } catch (ProtocolException e) {
            throw e.in(name).in("COMMANDS");
        }
    }

    private Call readRegion(long number, List<?> vertices) {
        List<Vec2> points = vertices.stream()
                .map(vertex -> (List<?>) vertex)
                .map(at -> new Vec2((Double) at.get(0), (Double) at.get(1)))
                .toList();
        Region region = Region.around(points, requireNonNull(game.settings().regionWidth()));
        if (region != null) return Call.toSee(number, region);
        return Call.faulty(number, Call.REGION, new Verdict(Verdict.REGION_INVALID, "the region has no area"));
    }
}
