package dev.tickwire;

import dev.tickwire.internal.Bridge;
import dev.tickwire.internal.engine.Charter;
import dev.tickwire.internal.engine.Engine;
import dev.tickwire.internal.model.GameModel;
import dev.tickwire.internal.model.Reach;
import dev.tickwire.internal.replication.Replica;
import dev.tickwire.internal.seating.Plan;
import dev.tickwire.internal.session.Credentials;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** This package's end of the {@link Bridge}. */
@SuppressWarnings("unchecked") // The engine hands an instance only its own join record and player class.
final class Access extends Bridge {
    @Override
    public GameModel model(Game game) {
        return game.model;
    }

    @Override
    public @Nullable Replica replica(Entity entity) {
        return entity.replica;
    }

    @Override
    public void setReplica(Entity entity, Replica replica) {
        entity.replica = replica;
    }

    @Override
    public boolean visibleTo(Entity entity, Player viewer) {
        return entity.visibleTo(viewer);
    }

    @Override
    public boolean trusts(Entity entity, Player viewer) {
        return entity.trusts(viewer);
    }

    @Override
    public double importance(Entity entity, Player viewer) {
        return entity.importance(viewer);
    }

    @Override
    public double extent(Entity entity) {
        return entity.extent();
    }

    @Override
    public Reach reach(View view) {
        return new Reach(view.radius, view.regionWidth);
    }

    @Override
    public void attach(Instance<?, ?> instance, Engine engine) {
        if (instance.engine != null) {
            throw new IllegalStateException("The game's factory gave the same %s twice. Make a new one on each call."
                    .formatted(instance.getClass().getSimpleName()));
        }
        instance.engine = engine;
    }

    @Override
    public void onCreate(Instance<?, ?> instance, Charter charter) {
        instance.onCreate(new Creation(charter));
    }

    @Override
    public Plan plan(Setup setup) {
        return setup.plan;
    }

    @Override
    public Arrival<Record> arrival(Record fields, Identity identity, boolean isHost, boolean isSpectator) {
        return new Arrival<>(fields, identity, isHost, isSpectator);
    }

    @Override
    public Player onJoin(Instance<?, ?> instance, Arrival<Record> arrival) {
        return ((Instance<Record, ?>) instance).onJoin(arrival);
    }

    @Override
    public Applicant applicant(Credentials credentials, Record fields) {
        return new Applicant(credentials, fields);
    }

    @Override
    public void onDrop(Instance<?, ?> instance, Player player) {
        ((Instance<?, Player>) instance).onDrop(player);
    }

    @Override
    public void onResume(Instance<?, ?> instance, Player player) {
        ((Instance<?, Player>) instance).onResume(player);
    }

    @Override
    public void onLeave(Instance<?, ?> instance, Player player, Departure.Reason reason) {
        ((Instance<?, Player>) instance).onLeave(player, new Departure(reason));
    }

    @Override
    public void onTick(Instance<?, ?> instance, double dt) {
        instance.onTick(dt);
    }

    @Override
    public void onDrain(Instance<?, ?> instance, Duration timeLeft) {
        instance.onDrain(new Drain(timeLeft));
    }

    @Override
    public Disposal disposal(Disposal.Reason reason, String message, @Nullable Object result) {
        return new Disposal(reason, message, result);
    }

    @Override
    public void onDispose(Instance<?, ?> instance, Disposal disposal) {
        instance.onDispose(disposal);
    }
}
