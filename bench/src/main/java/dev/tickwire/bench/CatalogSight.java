package dev.tickwire.bench;

import dev.tickwire.internal.wire.ProtocolException;
import dev.tickwire.internal.wire.catalog.Catalog;
import dev.tickwire.internal.wire.catalog.CatalogMirror;
import dev.tickwire.internal.wire.catalog.MessageReader;
import dev.tickwire.internal.wire.catalog.Tick;
import dev.tickwire.internal.wire.catalog.Track;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** What a witness holds on the catalog wire, with each position worked out for the last frame's tick. */
final class CatalogSight implements Dialect.Sight {
    private static final double HALF_A_STEP = 0.05;
    private static final CatalogMirror.Listener NOBODY = new CatalogMirror.Listener() {};

    private final Catalog catalog;
    private final CatalogMirror mirror;

    CatalogSight(Catalog catalog) {
        this.catalog = catalog;
        this.mirror = new CatalogMirror(catalog);
    }

    @Override
    public void apply(byte[] update) {
        Tick frame = (Tick) MessageReader.fromServer(catalog, update);
        mirror.apply(frame, NOBODY);
        if (mirror.anomalies() > 0) throw ProtocolException.malformed("tick " + frame.tick() + " has an anomaly");
        // A server that refused the commands would be doing less work than the scene asks for.
        if (!frame.blocks(Tick.Acks.class).isEmpty()) throw ProtocolException.malformed("a command was refused");
    }

    @Override
    public List<Seen> held() {
        Tick.Self self = mirror.self();
        List<Seen> held = new ArrayList<>();
        if (self == null || !mirror.entities().containsKey(self.netId())) return held;
        double[] position = new double[2];
        double[] velocity = new double[2];
        for (CatalogMirror.Held entity : mirror.entities().values()) {
            Track track = entity.track();
            if (track == null) continue;
            track.sample(mirror.tick(), 0, position, velocity);
            held.add(
                    entity.netId() == self.netId() ? 0 : held.size(),
                    Seen.of(position[0], position[1], entity.values()));
        }
        return held;
    }

    /** A segment may be half a step from the true position, and the rounding of that adds another half. */
    @Override
    public double slackInFlight() {
        return 2 * HALF_A_STEP;
    }

    /** An object that stops gets a segment at just where it is, which only its codec rounds. */
    @Override
    public double slackAtRest() {
        double coarsestStep = catalog.archetypes().stream()
                .map(Catalog.Archetype::position)
                .filter(Objects::nonNull)
                .mapToDouble(position ->
                        Math.max(position.pos().step(0), position.pos().step(1)))
                .max()
                .orElseThrow();
        return HALF_A_STEP + Math.min(HALF_A_STEP, coarsestStep / 2);
    }
}
