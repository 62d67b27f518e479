package dev.tickwire.internal;

import static java.util.Objects.requireNonNull;

import dev.tickwire.Applicant;
import dev.tickwire.Arrival;
import dev.tickwire.Departure;
import dev.tickwire.Disposal;
import dev.tickwire.Entity;
import dev.tickwire.Game;
import dev.tickwire.Identity;
import dev.tickwire.Instance;
import dev.tickwire.Player;
import dev.tickwire.Setup;
import dev.tickwire.View;
import dev.tickwire.internal.engine.Charter;
import dev.tickwire.internal.engine.Engine;
import dev.tickwire.internal.model.GameModel;
import dev.tickwire.internal.model.Reach;
import dev.tickwire.internal.replication.Replica;
import dev.tickwire.internal.seating.Plan;
import dev.tickwire.internal.session.Credentials;
import java.lang.invoke.MethodHandles;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** The one way from the engine to what the game API keeps protected or to its own package. */
public abstract class Bridge {
    // Written as Game is initialized, which makes the write visible to whoever has waited for that.
    private static @Nullable Bridge installed;

    public static void install(Bridge bridge) {
        installed = bridge;
    }

    public static Bridge get() {
        Bridge bridge = installed;
        return bridge != null ? bridge : load();
    }

    /** In {@code Bridge.get().model(build())}, the bridge is asked for before there has been any game. */
    private static Bridge load() {
        try {
            MethodHandles.lookup().ensureInitialized(Game.class);
        } catch (IllegalAccessException isPublic) {
            throw new LinkageError("Game is out of reach", isPublic);
        }
        return requireNonNull(installed);
    }

    public abstract GameModel model(Game game);

    public abstract @Nullable Replica replica(Entity entity);

    public abstract void setReplica(Entity entity, Replica replica);

    public abstract boolean visibleTo(Entity entity, Player viewer);

    public abstract boolean trusts(Entity entity, Player viewer);

    public abstract double extent(Entity entity);

    public abstract double importance(Entity entity, Player viewer);

    public abstract Reach reach(View view);

    public abstract void attach(Instance<?, ?> instance, Engine engine);

    public abstract void onCreate(Instance<?, ?> instance, Charter charter);

    public abstract Plan plan(Setup setup);

    public abstract Arrival<Record> arrival(Record fields, Identity identity, boolean isHost, boolean isSpectator);

    public abstract Player onJoin(Instance<?, ?> instance, Arrival<Record> arrival);

    public abstract Applicant applicant(Credentials credentials, Record fields);

    public abstract void onDrop(Instance<?, ?> instance, Player player);

    public abstract void onResume(Instance<?, ?> instance, Player player);

    public abstract void onLeave(Instance<?, ?> instance, Player player, Departure.Reason reason);

    public abstract void onTick(Instance<?, ?> instance, double dt);

    public abstract void onDrain(Instance<?, ?> instance, Duration timeLeft);

    public abstract Disposal disposal(Disposal.Reason reason, String message, @Nullable Object result);

    public abstract void onDispose(Instance<?, ?> instance, Disposal disposal);
}
