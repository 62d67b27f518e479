package dev.tickwire.internal;

import static java.util.Objects.requireNonNull;

import dev.tickwire.Applicant;
import dev.tickwire.Departure;
import dev.tickwire.Disposal;
import dev.tickwire.Entity;
import dev.tickwire.Game;
import dev.tickwire.Identity;
import dev.tickwire.Instance;
import dev.tickwire.Player;
import dev.tickwire.View;
import dev.tickwire.internal.engine.Engine;
import dev.tickwire.internal.model.GameModel;
import dev.tickwire.internal.model.Reach;
import dev.tickwire.internal.replication.Replica;
import org.jspecify.annotations.Nullable;

/** The one way from the engine to what the game API keeps protected or to its own package. */
public abstract class Bridge {
    // Written as Game is initialized. Whoever asks for the bridge holds a Game, so the write is visible to it.
    private static @Nullable Bridge installed;

    public static void install(Bridge bridge) {
        installed = bridge;
    }

    public static Bridge get() {
        return requireNonNull(installed);
    }

    public abstract GameModel model(Game game);

    public abstract @Nullable Replica replica(Entity entity);

    public abstract void setReplica(Entity entity, Replica replica);

    public abstract boolean visibleTo(Entity entity, Player viewer);

    public abstract boolean trusts(Entity entity, Player viewer);

    public abstract double extent(Entity entity);

    public abstract Reach reach(View view);

    public abstract void attach(Instance<?, ?> instance, Engine engine);

    public abstract void onCreate(Instance<?, ?> instance, long instanceId, @Nullable String room);

    public abstract Player onJoin(Instance<?, ?> instance, Record fields, Identity identity);

    public abstract Applicant applicant(String token, String kind, boolean asksForDebug, Record fields);

    public abstract void onDrop(Instance<?, ?> instance, Player player);

    public abstract void onResume(Instance<?, ?> instance, Player player);

    public abstract void onLeave(Instance<?, ?> instance, Player player, Departure.Reason reason);

    public abstract void onTick(Instance<?, ?> instance, double dt);

    public abstract void onDispose(Instance<?, ?> instance, Disposal.Reason reason);
}
