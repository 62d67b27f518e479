package dev.tickwire.acceptance.crosslanguage;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tickwire.Entity;
import dev.tickwire.acceptance.crosslanguage.Type.Axis;
import dev.tickwire.acceptance.crosslanguage.Type.Member;
import dev.tickwire.acceptance.crosslanguage.Type.Ref;
import dev.tickwire.acceptance.crosslanguage.Type.Struct;
import dev.tickwire.internal.Bridge;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The objects of one running game, with the test's own account of which are alive. */
final class Stage {
    private final Blueprint blueprint;
    private final GameClasses classes;
    private final Puppet<?, ?> game;
    private final Dice dice;
    private final RandomValues values;
    private final Set<String> referable;
    private final Map<Entity, Struct> alive = new LinkedHashMap<>();
    private final IdentityHashMap<Object, Long> deathTicks = new IdentityHashMap<>();
    private final Map<Entity, Glide> glides = new LinkedHashMap<>();
    private final List<Integer> teleports = new ArrayList<>();
    private final List<Entity> everMade = new ArrayList<>();
    private final IdentityHashMap<Entity, Integer> ids = new IdentityHashMap<>();
    private final Set<Integer> usedIds = new HashSet<>(Set.of(0));

    Stage(Blueprint blueprint, GameClasses classes, Puppet<?, ?> game, Dice dice) {
        this.blueprint = blueprint;
        this.classes = classes;
        this.game = game;
        this.dice = dice;
        values = new RandomValues(dice, classes, this, true, any -> true);
        referable = blueprint.referable();
    }

    Puppet<?, ?> game() {
        return game;
    }

    int tickRate() {
        return blueprint.tickRate();
    }

    /** Returns the serial of the object in each teleport so far. */
    List<Integer> teleports() {
        return Collections.unmodifiableList(teleports);
    }

    long tick() {
        return game.tick();
    }

    /** Returns the entities and players, oldest first. */
    Map<Entity, Struct> alive() {
        return Collections.unmodifiableMap(alive);
    }

    boolean isAlive(Entity entity) {
        return alive.containsKey(entity);
    }

    boolean isReferable(Struct type) {
        return referable.contains(type.name());
    }

    /** The protocol leaves ids to the server, so a packed one is the one thing that the oracle takes from the engine. */
    int idOf(Entity entity) {
        return ids.get(entity);
    }

    /** Returns an object of a class, which may be dead, or null. */
    Entity anyTarget(String className, Predicate<Entity> canBeNamed) {
        List<Entity> fitting = (dice.chance(0.1) ? everMade : alive.keySet())
                .stream()
                        .filter(each -> className.equals(Ref.ANY)
                                || each.getClass().getSimpleName().equals(className))
                        .filter(canBeNamed)
                        .toList();
        return fitting.isEmpty() || dice.chance(0.1) ? null : dice.pick(fitting);
    }

    Entity spawn(Struct type) {
        Entity entity = (Entity) classes.create(type.name());
        fill(type, entity);
        if (type.members().contains(Member.SERIAL)) GameClasses.set(entity, Member.SERIAL.name(), everMade.size());
        if (Glide.suits(type) && dice.chance(0.5))
            glides.put(entity, new Glide(entity, type, blueprint.tickRate(), dice));
        game.spawn(entity);
        alive.put(entity, type);
        everMade.add(entity);
        if (isReferable(type)) {
            ids.put(entity, Bridge.get().replica(entity).id());
            assertThat(usedIds.add(idOf(entity)))
                    .as("the id %d is new", idOf(entity))
                    .isTrue();
        }
        return entity;
    }

    void destroy(Entity entity) {
        game.destroy(entity);
        forget(entity);
    }

    void forget(Entity entity) {
        alive.remove(entity);
        glides.remove(entity);
        deathTicks.put(entity, tick());
    }

    /** Returns how long an object has been dead, which is zero if it is alive. */
    double secondsDead(Object object) {
        return (double) (tick() - deathTicks.getOrDefault(object, tick())) / blueprint.tickRate();
    }

    /** Moves, by one tick's worth, the objects that go in straight lines. */
    void glide() {
        glides.values().forEach(Glide::step);
    }

    void fill(Struct type, Object object) {
        for (Member member : type.members()) GameClasses.set(object, member.name(), values.of(member.type()));
    }

    /** Gives the instance and each object a chance of changing some of its fields. */
    void stir(double chance) {
        if (dice.chance(chance)) change(blueprint.instance(), game);
        alive.forEach((entity, type) -> {
            if (dice.chance(chance)) change(type, entity);
        });
    }

    private void change(Struct type, Object object) {
        double share = dice.fraction();
        for (Member member : type.members()) {
            if (!dice.chance(share)) continue;
            if (member.type() instanceof Axis && object instanceof Entity entity) {
                if (glides.containsKey(entity) && dice.chance(0.95)) continue;
                if (dice.chance(0.5)) teleport(entity, type);
            }
            if (member.isFinal() || dice.chance(0.2)) {
                values.changeInPlace(member.type(), GameClasses.get(object, member.name()));
            } else {
                GameClasses.set(object, member.name(), values.of(member.type()));
            }
        }
    }

    private void teleport(Entity entity, Struct type) {
        // Nothing of a fixed formula changes, so whether clients hear of it makes no difference.
        if (type.hasFormula() && !type.isMovable()) return;
        game.world().teleport(entity);
        if (type.isMovable()) teleports.add((Integer) GameClasses.get(entity, Member.SERIAL.name()));
    }

    Record anyEvent(Struct type) {
        return (Record) Stream.generate(() -> values.of(type))
                .filter(Objects::nonNull)
                .findFirst()
                .orElseThrow();
    }
}
