package dev.tickwire.internal.engine;

import static java.util.Objects.requireNonNull;

import dev.tickwire.Entity;
import dev.tickwire.Player;
import dev.tickwire.View;
import dev.tickwire.World;
import dev.tickwire.internal.Bridge;
import dev.tickwire.internal.guard.Limit;
import dev.tickwire.internal.model.GameModel;
import dev.tickwire.internal.model.Mapping;
import dev.tickwire.internal.model.ObjectModel;
import dev.tickwire.internal.model.Reach;
import dev.tickwire.internal.model.Types;
import dev.tickwire.internal.replication.ObjectTable;
import dev.tickwire.internal.replication.Outlook;
import dev.tickwire.internal.replication.Questions;
import dev.tickwire.internal.replication.Replica;
import dev.tickwire.math.Vec3;
import java.util.Collection;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An instance's entities and players, and the ids by which fields refer to them. */
final class EntityWorld implements World, Mapping.Ids {
    private final Bridge bridge = Bridge.get();
    private final Types types;
    private final ObjectTable table;
    private final Clock clock;
    private final int maxObjects;
    private final Population<Entity> everything;

    /** A class gets a population when the game first asks for it. */
    private final Map<Class<?>, Population<?>> populations = new HashMap<>();

    private final EntityIds ids;

    /** For players that are about to be placed, as one is in onJoin. */
    private final IdentityHashMap<Entity, Outlook> promisedOutlooks = new IdentityHashMap<>();

    EntityWorld(GameModel game, ObjectTable table, Clock clock) {
        types = game.types();
        maxObjects = game.settings().limits().objects();
        this.table = table;
        this.clock = clock;
        ids = new EntityIds(types.anyHides());
        everything = new Population<>(Entity.class, clock, table.questions());
        populations.put(Entity.class, everything);
    }

    Replica spawn(Entity entity) {
        requireMayAct("spawn");
        requireNowhere(entity);
        if (isFull()) {
            table.reports().limit(Limit.OBJECTS);
            throw new IllegalStateException(
                    "This instance is at its maxObjects of %d. Destroy those that are done with."
                            .formatted(maxObjects));
        }
        ObjectModel model = types.of(entity);
        Replica replica = tie(entity, table.add(entity, model, ids.give(entity, model)));
        for (Population<?> population : populations.values()) population.spawned(replica);
        return replica;
    }

    boolean isFull() {
        return everything.size() >= maxObjects;
    }

    void destroy(Entity entity) {
        table.questions().forbid("destroy");
        Replica replica = sampledReplicaOf(entity);
        if (replica == null) return;
        if (replica.isUnseen()) throw spectator(entity, "destroyed. Use seats().kick()");
        remove(replica);
        for (Population<?> population : populations.values()) population.destroyed(replica);
    }

    /** Gives a spectator a replica that only its own viewer is sent, and that is in no population, count or history. */
    Replica admitUnseen(Player player) {
        if (replicaOf(player) != null) {
            throw new IllegalArgumentException(
                    "This %s is in the world, so it can't be a spectator. Return a new one from onJoin, and don't spawn it."
                            .formatted(player.getClass().getSimpleName()));
        }
        requireNowhere(player);
        ObjectModel model = types.of(player);
        return tie(player, table.addUnseen(player, model, ids.give(player, model)));
    }

    /** Does nothing for a player that is not a spectator here. */
    void dismissUnseen(Player player) {
        Replica replica = sampledReplicaOf(player);
        if (replica != null && replica.isUnseen()) remove(replica);
    }

    /** Throws on another thread, and inside the methods by which an entity is asked who may see it. */
    void requireMayAct(String call) {
        clock.requireOwnThread();
        table.questions().forbid(call);
    }

    private Replica tie(Entity entity, Replica replica) {
        bridge.setReplica(entity, replica);
        Outlook promised = promisedOutlooks.isEmpty() ? null : promisedOutlooks.remove(entity);
        if (promised != null) replica.setOutlook(promised);
        return replica;
    }

    private void remove(Replica replica) {
        table.remove(replica);
        ids.release(replica.id());
    }

    private void requireNowhere(Entity entity) {
        Replica last = lastReplicaOf(entity);
        if (last == null || last.isRemoved()) return;
        if (last.isUnseen()) throw spectator(entity, "put in a world. Its client must join again as a player");
        throw new IllegalArgumentException("This %s is already in a world. Destroy it there first, or make a new one."
                .formatted(entity.getClass().getSimpleName()));
    }

    private static IllegalArgumentException spectator(Entity entity, String rest) {
        return new IllegalArgumentException("This %s is a spectator, so it can't be %s."
                .formatted(entity.getClass().getSimpleName(), rest));
    }

    /** Lets go of every object, so that a game which keeps one can spawn it in another instance. */
    void clear() {
        everything.forEach(this::destroy);
    }

    /** Returns null for an entity that is not in this world. */
    @Nullable
    Replica replicaOf(Entity entity) {
        Replica replica = sampledReplicaOf(entity);
        return replica == null || replica.isUnseen() ? null : replica;
    }

    /** Finds this instance's spectators too. */
    private @Nullable Replica sampledReplicaOf(Entity entity) {
        Replica replica = latestReplicaOf(entity);
        return replica != null && !replica.isRemoved() ? replica : null;
    }

    /**
     * Returns the id for an event to give. An event can tell of an entity that has just been destroyed, or that is about
     * to be spawned, as the player in a leave or a join is.
     */
    int idForEvent(Entity entity) {
        Replica replica = latestReplicaOf(entity);
        if (replica == null) return ids.promise(entity, types.of(entity));
        // There is no telling whether the event is of its past or of its return, so a return keeps the id.
        if (replica.isForgotten()) ids.promiseAgain(entity, replica.id());
        return replica.id();
    }

    /** Returns the replica that an entity has here or last had, or null if it has had none. */
    @Nullable
    Replica latestReplicaOf(Entity entity) {
        Replica replica = lastReplicaOf(entity);
        return replica != null && replica.isIn(table) ? replica : null;
    }

    Questions questions() {
        return table.questions();
    }

    /** Forgets what was set aside for entities that were never spawned. */
    void forgetPromises() {
        ids.forgetPromises();
        if (!promisedOutlooks.isEmpty()) promisedOutlooks.clear();
    }

    @Override
    public <T> Collection<T> all(Class<T> type) {
        return population(type);
    }

    @Override
    public <T> List<T> near(Class<T> type, double x, double y, double radius) {
        Population<T> population = population(type);
        table.questions().forbidSearchInExtent();
        if (!population.hasBeenSearched()) types.requirePosition(type);
        return population.near(x, y, radius);
    }

    @Override
    public Vec3 positionOf(Entity entity) {
        clock.requireOwnThread();
        ObjectModel.Position position = types.positionOf(entity);
        long tick = clock.tick();
        return new Vec3(position.x(entity, tick), position.y(entity, tick), position.z(entity, tick));
    }

    @Override
    public void teleport(Entity entity) {
        requireMayAct("teleport");
        Replica replica = sampledReplicaOf(entity);
        if (replica != null) replica.teleport();
    }

    @Override
    public void setView(Player player, View view) {
        requireMayAct("setView");
        Reach reach = bridge.reach(requireNonNull(view, "view"));
        reach.requireWithin(types.usualReach());
        outlookOf(player).setReach(reach);
    }

    @Override
    public void follow(Player player, @Nullable Entity entity) {
        requireMayAct("follow");
        if (entity != null) types.positionOf(entity);
        outlookOf(player).follow(() -> entity == null ? null : sampledReplicaOf(entity));
    }

    private Outlook outlookOf(Player player) {
        Replica replica = sampledReplicaOf(requireNonNull(player, "player"));
        return replica != null
                ? replica.outlook()
                : promisedOutlooks.computeIfAbsent(player, unplaced -> new Outlook());
    }

    @Override
    public boolean contains(@Nullable Entity entity) {
        clock.requireOwnThread();
        return entity != null && replicaOf(entity) != null;
    }

    @Override
    public int idOf(Entity entity) {
        Replica replica = sampledReplicaOf(entity);
        return replica == null ? 0 : replica.id();
    }

    /** Returns null unless the id is of an entity in this world. */
    @Nullable
    Entity byId(int id) {
        Entity entity = ids.find(id);
        return entity == null || replicaOf(entity) == null ? null : entity;
    }

    @SuppressWarnings("unchecked") // Each population is filed under its own class.
    private <T> Population<T> population(Class<T> type) {
        clock.requireOwnThread();
        Population<T> population = (Population<T>) populations.get(type);
        if (population == null) {
            population = new Population<>(type, clock, table.questions());
            everything.introduceTo(population);
            populations.put(type, population);
        }
        return population;
    }

    @SuppressWarnings("ReferenceEquality") // A clone is equal to its original, and has a copy of its replica.
    private @Nullable Replica lastReplicaOf(Entity entity) {
        Replica replica = bridge.replica(entity);
        return replica != null && replica.source() == entity ? replica : null;
    }
}
