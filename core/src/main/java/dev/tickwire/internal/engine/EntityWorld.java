package dev.tickwire.internal.engine;

import dev.tickwire.Entity;
import dev.tickwire.Player;
import dev.tickwire.World;
import dev.tickwire.internal.Bridge;
import dev.tickwire.internal.model.Mapping;
import dev.tickwire.internal.model.ObjectModel;
import dev.tickwire.internal.model.Types;
import dev.tickwire.internal.replication.ObjectTable;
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
    private static final int MAX_OBJECTS = 1_000_000;

    private final Bridge bridge = Bridge.get();
    private final Types types;
    private final ObjectTable table;
    private final Clock clock;
    private final Population<Entity> everything;

    /** A class gets a population when the game first asks for it. */
    private final Map<Class<?>, Population<?>> populations = new HashMap<>();

    private final Map<Integer, Entity> byId = new HashMap<>();
    private final IdentityHashMap<Entity, Integer> promisedIds = new IdentityHashMap<>();
    private int lastId;

    EntityWorld(Types types, ObjectTable table, Clock clock) {
        this.types = types;
        this.table = table;
        this.clock = clock;
        everything = new Population<>(Entity.class, clock);
        populations.put(Entity.class, everything);
    }

    Replica spawn(Entity entity) {
        requireNowhere(entity);
        if (everything.size() == MAX_OBJECTS) {
            throw new IllegalStateException(
                    "An instance holds %d objects at most. Destroy those that are done with.".formatted(MAX_OBJECTS));
        }
        ObjectModel model = types.of(entity);
        Replica replica = table.add(entity, model, model.isReferable() ? giveId(entity) : 0);
        bridge.setReplica(entity, replica);
        for (Population<?> population : populations.values()) population.spawned(replica);
        return replica;
    }

    void destroy(Entity entity) {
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
        Replica replica = table.addUnseen(player, model, model.isReferable() ? giveId(player) : 0);
        bridge.setReplica(player, replica);
        return replica;
    }

    /** Does nothing for a player that is not a spectator here. */
    void dismissUnseen(Player player) {
        Replica replica = sampledReplicaOf(player);
        if (replica != null && replica.isUnseen()) remove(replica);
    }

    private void remove(Replica replica) {
        table.remove(replica);
        byId.remove(replica.id());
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
        Replica replica = lastReplicaOf(entity);
        return replica != null && replica.isIn(table) && !replica.isRemoved() ? replica : null;
    }

    /**
     * Returns the id for an event to give. An event can tell of an entity that has just been destroyed, or that is about
     * to be spawned, as the player in a leave or a join is.
     */
    int idForEvent(Entity entity) {
        Replica replica = lastReplicaOf(entity);
        if (replica == null || !replica.isIn(table))
            return promisedIds.computeIfAbsent(entity, unspawned -> unusedId());
        // There is no telling whether the event is of its past or of its return, so a return keeps the id.
        if (replica.isForgotten()) promisedIds.put(entity, replica.id());
        return replica.id();
    }

    /** Forgets the ids of entities that an event named and that were never spawned. */
    void forgetPromises() {
        if (!promisedIds.isEmpty()) promisedIds.clear();
    }

    @Override
    public <T> Collection<T> all(Class<T> type) {
        return population(type);
    }

    @Override
    public <T> List<T> near(Class<T> type, double x, double y, double radius) {
        Population<T> population = population(type);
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
        clock.requireOwnThread();
        Replica replica = sampledReplicaOf(entity);
        if (replica != null) replica.teleport();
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
        Entity entity = byId.get(id);
        return entity == null || replicaOf(entity) == null ? null : entity;
    }

    @SuppressWarnings("unchecked") // Each population is filed under its own class.
    private <T> Population<T> population(Class<T> type) {
        clock.requireOwnThread();
        Population<T> population = (Population<T>) populations.get(type);
        if (population == null) {
            population = new Population<>(type, clock);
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

    private int giveId(Entity entity) {
        Integer promised = promisedIds.remove(entity);
        int id = promised != null ? promised : unusedId();
        byId.put(id, entity);
        return id;
    }

    /** Ids count up, so one comes round again only after two billion spawns. */
    private int unusedId() {
        do {
            lastId = lastId == Integer.MAX_VALUE ? 1 : lastId + 1;
        } while (byId.containsKey(lastId));
        return lastId;
    }
}
