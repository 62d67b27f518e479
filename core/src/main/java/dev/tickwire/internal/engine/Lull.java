package dev.tickwire.internal.engine;

import dev.tickwire.internal.model.CommandModel;
import dev.tickwire.internal.model.GameModel;
import dev.tickwire.internal.model.ObjectModel;
import dev.tickwire.internal.model.Settings;

/**
 * Knows which ticks of an instance may pass with no work. A game with no {@code onTick} changes only when a letter or a
 * timer runs its code, so between those there is nothing to sample or to send.
 */
final class Lull {
    private final boolean isPossible;
    private final int tickRate;
    private final int ticksPerSend;
    private long stirredTick;
    private long endTick;

    Lull(GameModel game) {
        Settings settings = game.settings();
        tickRate = settings.tickRate();
        ticksPerSend = (tickRate + settings.sendRate() - 1) / settings.sendRate();
        // Time alone moves a formula, fills a Past's history, and brings a change that was held back its turn.
        isPossible = game.commands().stream().noneMatch(CommandModel::looksBack)
                && game.objects().stream()
                        .map(ObjectModel::position)
                        .allMatch(position -> position == null || position.formula() == null)
                && !settings.budget().holdsAnything();
    }

    boolean covers(long tick) {
        return tick < endTick;
    }

    long endTick() {
        return endTick;
    }

    /** Call this for each tick that is run. */
    void note(long tick, boolean hasStirred) {
        endTick = 0;
        if (hasStirred) stirredTick = tick;
    }

    /** A wire may have more to say for a send or two after the last change, as that an object has stopped. */
    boolean mayBegin(long tick) {
        return isPossible && tick - stirredTick > 2L * ticksPerSend;
    }

    /**
     * Begins one after a send. It lasts a second at most.
     *
     * @param dueTick the next that must be run
     * @param silenceEndTick the tick by which there must have been another send
     */
    void begin(long tick, long dueTick, long silenceEndTick) {
        endTick = Math.min(dueTick, Math.min(silenceEndTick, tick + tickRate) - ticksPerSend + 1);
    }
}
