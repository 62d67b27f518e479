package dev.tickwire.acceptance.crosslanguage;

import dev.tickwire.Arrival;
import dev.tickwire.Departure;
import dev.tickwire.Instance;
import dev.tickwire.Player;

/** What every random game extends. It has no rules of its own, and hands each hook to the test. */
public abstract class Puppet<J extends Record, P extends Player> extends Instance<J, P> {
    interface Hooks {
        Player onJoin(Record fields);

        void onCommand(Player sender, Record params);

        void onLeave(Player player);

        void onTick();
    }

    Hooks hooks;

    @Override
    @SuppressWarnings("unchecked") // The test makes its players from this game's class.
    protected final P onJoin(Arrival<J> arrival) {
        return (P) hooks.onJoin(arrival.fields());
    }

    protected final void heard(Player sender, Record params) {
        hooks.onCommand(sender, params);
    }

    @Override
    protected final void onLeave(P player, Departure departure) {
        hooks.onLeave(player);
    }

    @Override
    protected final void onTick(double dt) {
        hooks.onTick();
    }
}
