package dev.tickwire.internal.engine;

import dev.tickwire.Player;
import dev.tickwire.Refusal;
import dev.tickwire.internal.model.CommandModel;
import dev.tickwire.internal.model.GameModel;
import dev.tickwire.internal.model.Mapping;
import dev.tickwire.internal.replication.Viewer;
import dev.tickwire.internal.wire.Schema;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A player with a client, and the running of that client's commands. */
final class Seat {
    private static final Logger LOG = LoggerFactory.getLogger(Seat.class);

    /** Room for a few inputs on every tick. */
    private static final int COMMANDS_PER_TICK = 4;

    private final Player player;
    private final Link link;
    private final Viewer viewer;
    private final Mapping.Sender sender;
    private final List<CommandModel> commands;
    private final int commandsPerSecond;
    private final RateLimit overallLimit;
    private final List<RateLimit> limits;
    private volatile boolean vacated;

    Seat(GameModel game, Player player, Link link, Viewer viewer, Mapping.Sender sender) {
        this.player = player;
        this.link = link;
        this.viewer = viewer;
        this.sender = sender;
        int tickRate = game.settings().tickRate();
        commands = game.commands();
        commandsPerSecond = COMMANDS_PER_TICK * tickRate;
        overallLimit = new RateLimit(commandsPerSecond, Schema.MAX_COMMANDS_AHEAD, tickRate);
        limits = commands.stream()
                .map(each -> new RateLimit(each.perSecond(), each.perSecond(), tickRate))
                .toList();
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
    String run(Host host, int index, Map<String, Object> params, long tick) {
        CommandModel command = commands.get(index);
        if (!overallLimit.tryTake(tick)) return "too many commands: the limit is " + commandsPerSecond + " a second";
        if (!limits.get(index).tryTake(tick)) {
            String rate =
                    BigDecimal.valueOf(command.perSecond()).stripTrailingZeros().toPlainString();
            return "too often: the limit for " + command.name() + " is " + rate + " a second";
        }
        try {
            command.apply(host.instance(), player, params, sender);
            return null;
        } catch (Refusal refusal) {
            return refusal.reason();
        } catch (RuntimeException e) {
            LOG.error("{}: the command {} threw, and is refused", host, command.name(), e);
            return command.name() + " failed on the server, whose log says why";
        }
    }
}
