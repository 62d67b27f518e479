package dev.tickwire.internal.engine;

import dev.tickwire.Past;
import dev.tickwire.Refusal;
import dev.tickwire.internal.model.CommandModel;
import dev.tickwire.internal.model.EventModel;
import dev.tickwire.internal.model.Mapping;
import dev.tickwire.internal.replication.Region;
import dev.tickwire.internal.replication.Replicator;
import dev.tickwire.internal.replication.Verdict;
import dev.tickwire.internal.replication.Viewer;
import org.jspecify.annotations.Nullable;

/** Gives commands their turns in the game, and tells their senders how they went. */
final class Turns {

    private final Host host;
    private final Clock clock;
    private final EntityWorld world;
    private final Replicator replicator;

    Turns(Host host, Clock clock, EntityWorld world, Replicator replicator) {
        this.host = host;
        this.clock = clock;
        this.world = world;
        this.replicator = replicator;
    }

    /** A command that has a verdict already, or is superseded, is only acknowledged. */
    void take(Connection connection, Call call) {
        Seat seat = connection.seat;
        Viewer viewer = connection.viewer();
        long number = connection.numberOf(call);
        viewer.consumeCommand(number);
        Verdict verdict = call.fault();
        if (verdict == null && !seat.gate.isSuperseded(call)) verdict = run(connection, call);
        seat.ledger.note(verdict);
        (verdict == null ? host.reports.counts.appliedCommands : host.reports.counts.refusedCommands).increment();
        if (verdict != null && verdict.limit() != null) host.reports.limit(verdict.limit());
        if (verdict != null) replicator.outbox().refuse(viewer, number, verdict);
    }

    void reportBacklog(Viewer viewer, int ticks) {
        if (ticks > 0) replicator.outbox().tell(viewer, new EventModel.CommandBacklog(ticks));
    }

    /** Applies a command, or returns what to tell its sender. */
    private @Nullable Verdict run(Connection connection, Call call) {
        Seat seat = connection.seat;
        Region region = call.region();
        if (region != null) {
            seat.region = region;
            connection.viewer().see(region);
            return null;
        }
        CommandModel command = host.game().commands().get(call.index());
        Mapping.Sender sender = connection.sender;
        String outer = seat.enterLogContext();
        try {
            Past past = command.looksBack() ? lookBack(seat, CommandModel.renderTick(call.params(), sender)) : null;
            command.apply(host.instance(), seat.player(), call.params(), sender, past);
            return null;
        } catch (Refusal refusal) {
            return new Verdict(Verdict.isOfGame(refusal.code()) ? refusal.code() : Verdict.REJECTED, refusal.reason());
        } catch (Throwable e) {
            host.report("the command " + command.name() + " of player " + seat.name() + " threw, and is refused", e);
            return new Verdict(Verdict.REJECTED, command.name() + " failed on the server, whose log says why");
        } finally {
            Seat.leaveLogContext(outer);
        }
    }

    /** A screen's time never runs backwards, so a client can't pick and choose among moments. */
    private Past lookBack(Seat seat, double claimedTick) {
        Past past = new Hindsight(
                replicator.history(),
                world,
                host.game().types(),
                clock,
                seat.own(),
                Math.max(claimedTick, seat.lastRenderTick));
        seat.lastRenderTick = past.tick();
        return past;
    }
}
