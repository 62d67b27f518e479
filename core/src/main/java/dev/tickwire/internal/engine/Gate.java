package dev.tickwire.internal.engine;

import dev.tickwire.internal.guard.Limit;
import dev.tickwire.internal.model.CommandModel;
import dev.tickwire.internal.model.GameModel;
import dev.tickwire.internal.replication.Verdict;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Decides which of one seat's commands reach the game, and when: by their sender's roles, the seat's rates, and which of a kind
 * is newest. A tick's commands are screened before its joins and returns are seated, so nothing here may depend on that seating.
 */
final class Gate {
    private static final int REGIONS_PER_SECOND = 5;

    /** As many as Tickwire's clients keep waiting. */
    private static final int MAX_ARREARS = 4096;

    /** How long they may take to come, and how long a link may have been dead before its drop was noticed. */
    private static final int ARREARS_SECONDS = 10;

    private static final int UNNOTICED_SECONDS = 10;

    private final int tickRate;
    private final int commandsPerSecond;
    private final RateLimit overallLimit;

    /** The region's, and then each command's. */
    private final List<Terms> terms = new ArrayList<>();

    private long lastTick;
    private long arrears;
    private long arrearsEndTick;

    private static final class Terms {
        final String name;
        final double perSecond;
        final RateLimit limit;
        final List<String> roles;
        final boolean isBarred;
        final boolean latest;
        final int perTick;
        long countedTick;
        int countInTick;

        @Nullable
        Call newest;

        Terms(
                String name,
                double perSecond,
                int tickRate,
                List<String> roles,
                boolean isBarred,
                boolean latest,
                int perTick) {
            this.name = name;
            this.perSecond = perSecond;
            this.limit = new RateLimit(perSecond, perSecond, tickRate);
            this.roles = roles;
            this.isBarred = isBarred;
            this.latest = latest;
            this.perTick = perTick;
        }
    }

    Gate(GameModel game, boolean isSpectator) {
        tickRate = game.settings().tickRate();
        commandsPerSecond = game.settings().limits().commandsPerSecond();
        overallLimit = new RateLimit(commandsPerSecond, game.settings().limits().commandBurst(), tickRate);
        terms.add(new Terms("the region", REGIONS_PER_SECOND, tickRate, List.of(), false, true, 0));
        for (CommandModel command : game.commands()) {
            terms.add(new Terms(
                    command.name(),
                    command.perSecond(),
                    tickRate,
                    command.roles(),
                    isSpectator && !command.isForSpectators(),
                    command.latest(),
                    command.perTick()));
        }
    }

    /** Notes a new connection, so that the time before it is never taken for an absence again. */
    void noteArrival(long tick) {
        lastTick = tick;
    }

    /** Returns how many of a command's kind a tick takes, or zero for any number. */
    int perTick(Call call) {
        return termsOf(call).perTick;
    }

    /** Tells whether a tick has had all that it takes of a command's kind. */
    boolean mustWait(Call call, long tick) {
        Terms own = termsOf(call);
        return own.perTick > 0 && own.countedTick == tick && own.countInTick >= own.perTick;
    }

    /** Returns why a command is refused, or null. All of a tick's commands come here before any of them runs. */
    @Nullable
    Verdict screen(Call call, Set<String> roles, long tick, AbuseWatch abuse) {
        lastTick = tick;
        Verdict trespass = findTrespass(call, roles, tick);
        if (trespass != null) {
            abuse.count(1);
            return trespass;
        }
        Terms own = termsOf(call);
        own.newest = call;
        own.countInTick = own.countedTick == tick ? own.countInTick + 1 : 1;
        own.countedTick = tick;
        return call.fault();
    }

    /** Tells whether a command that has passed gives way to a newer one in the same tick. */
    @SuppressWarnings("ReferenceEquality") // A client may send the same command twice, number and all.
    boolean isSuperseded(Call call) {
        return termsOf(call).latest && termsOf(call).newest != call;
    }

    private @Nullable Verdict findTrespass(Call call, Set<String> roles, long tick) {
        Terms own = termsOf(call);
        if (call.isOverBudget()) return tooMuch(Limit.INBOUND_BYTES, "too many bytes: send fewer or smaller commands");
        if (own.isBarred) return new Verdict(Verdict.FORBIDDEN, "forbidden: a spectator may not send " + own.name);
        if (!own.roles.isEmpty() && Collections.disjoint(own.roles, roles))
            return new Verdict(Verdict.FORBIDDEN, "forbidden: this client has no role that may send " + own.name);
        if (!overallLimit.tryTake(tick) && !tryTakeArrears(tick))
            return tooMuch(Limit.COMMAND_RATE, "too many commands: the limit is " + commandsPerSecond + " a second");
        if (own.limit.tryTake(tick)) return null;
        String rate = BigDecimal.valueOf(own.perSecond).stripTrailingZeros().toPlainString();
        return tooMuch(null, "too often: the limit for " + own.name + " is " + rate + " a second");
    }

    /**
     * Allows for the commands that a client may have made, within the overall rate, since the last that got here. They
     * come all at once when it returns from a drop. A command's own rate gets no such allowance: shots can't be saved up.
     */
    void allowForAbsence(long droppedTick, long tick) {
        long awayTicks = tick - Math.max(lastTick, droppedTick - (long) UNNOTICED_SECONDS * tickRate);
        long unspent = droppedTick < arrearsEndTick ? arrears : 0;
        arrears = Math.min(MAX_ARREARS, unspent + awayTicks * commandsPerSecond / tickRate);
        arrearsEndTick = tick + (long) ARREARS_SECONDS * tickRate;
    }

    private boolean tryTakeArrears(long tick) {
        if (arrears == 0 || tick >= arrearsEndTick) return false;
        arrears--;
        return true;
    }

    private Terms termsOf(Call call) {
        return terms.get(call.index() - Call.REGION);
    }

    private static Verdict tooMuch(@Nullable Limit limit, String reason) {
        return new Verdict(Verdict.RATE_LIMITED, reason, limit);
    }
}
