package dev.tickwire.internal.engine;

import dev.tickwire.Player;
import dev.tickwire.Refusal;
import dev.tickwire.internal.model.CommandModel;
import dev.tickwire.internal.model.Mapping;
import dev.tickwire.internal.replication.Format;
import dev.tickwire.internal.replication.Region;
import dev.tickwire.internal.replication.Verdict;
import dev.tickwire.internal.replication.Viewer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A player with a client, and the running of that client's commands. */
final class Seat {
    private static final Logger LOG = LoggerFactory.getLogger(Seat.class);

    private final Player player;
    private final Link link;
    private final Viewer viewer;
    private final Mapping.Sender sender;
    private volatile boolean vacated;

    Seat(Player player, Link link, Viewer viewer, EntityWorld world) {
        this.player = player;
        this.link = link;
        this.viewer = viewer;
        Format.Encoder wire = viewer.encoder();
        this.sender = new Mapping.Sender(reference -> world.byId(wire.idOf(reference)), wire::tickOf);
    }

    Player player() {
        return player;
    }

    Link link() {
        return link;
    }

    Viewer viewer() {
        return viewer;
    }

    boolean isVacated() {
        return vacated;
    }

    void vacate() {
        vacated = true;
    }

    /** Applies a command, or returns what to tell its sender. */
    @Nullable
    Verdict run(Host host, Call call) {
        Region region = call.region();
        if (region != null) {
            viewer.see(region);
            return null;
        }
        CommandModel command = host.game().commands().get(call.index());
        try {
            command.apply(host.instance(), player, call.params(), sender);
            return null;
        } catch (Refusal refusal) {
            return new Verdict(Verdict.isOfGame(refusal.code()) ? refusal.code() : Verdict.REJECTED, refusal.reason());
        } catch (RuntimeException e) {
            LOG.error("{}: the command {} threw, and is refused", host, command.name(), e);
            return new Verdict(Verdict.REJECTED, command.name() + " failed on the server, whose log says why");
        }
    }
}
