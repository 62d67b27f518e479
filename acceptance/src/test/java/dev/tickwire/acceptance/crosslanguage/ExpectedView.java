package dev.tickwire.acceptance.crosslanguage;

import static org.assertj.core.api.Assertions.fail;

import dev.tickwire.Entity;
import dev.tickwire.Player;
import dev.tickwire.acceptance.Expected;
import dev.tickwire.acceptance.Plain.Thing;
import dev.tickwire.acceptance.crosslanguage.Type.Axis;
import dev.tickwire.acceptance.crosslanguage.Type.Member;
import dev.tickwire.acceptance.crosslanguage.Type.Struct;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Checks what a client holds against the game's own objects. */
final class ExpectedView {
    /** Views go by positions as they are sent, so an object this close to an edge may be on either side of it. */
    private static final double MARGIN = 0.2;

    private final Blueprint blueprint;
    private final Stage stage;
    private final Oracle oracle;
    private final Entity own;

    ExpectedView(Blueprint blueprint, Stage stage, Oracle oracle, Entity own) {
        this.blueprint = blueprint;
        this.stage = stage;
        this.oracle = oracle;
        this.own = own;
    }

    /**
     * Requires each held object to be the image of a different one within reach. Their order is the server's choice.
     *
     * @param held the instance, the viewer's own player, and then the rest
     * @return the objects that are certainly in range, and not held
     */
    List<Thing> check(List<Thing> held) {
        Expected.require(
                "the instance",
                oracle.object(blueprint.instance(), stage.game(), false),
                held.get(0).fields());
        Expected.require(
                "the viewer's own player",
                oracle.object(blueprint.player(), own, true),
                held.get(1).fields());

        Map<Thing, Object> images = new HashMap<>();
        Map<Thing, Integer> allowed = new HashMap<>();
        Map<Thing, Integer> required = new HashMap<>();
        stage.alive().forEach((entity, type) -> {
            double distance = distanceTo(entity, type);
            if (entity == own || distance > 1.1 * blueprint.radius() + MARGIN) return;
            Map<String, Object> image = oracle.object(type, entity, false);
            Thing thing = identify(new Thing(entity instanceof Player ? "player" : type.name(), image));
            if (isBlurred(thing.type()) && type.members().contains(Member.SERIAL)) images.put(thing, image);
            allowed.merge(thing, 1, Integer::sum);
            if (distance < blueprint.radius() - MARGIN) required.merge(thing, 1, Integer::sum);
        });
        for (Thing whole : held.subList(2, held.size())) {
            Thing thing = identify(whole);
            if (images.containsKey(thing)) Expected.require(thing.toString(), images.get(thing), whole.fields());
            if (allowed.merge(thing, -1, Integer::sum) < 0) {
                fail("The client holds %s, which is none of these: %s", thing, someUnmatched(allowed, thing.type()));
            }
            required.merge(thing, -1, Integer::sum);
        }
        return required.keySet().stream()
                .filter(thing -> required.get(thing) > 0)
                .toList();
    }

    /** Values that are exact tell objects apart. The others have their serial for that. */
    private Thing identify(Thing thing) {
        if (!isBlurred(thing.type())) return thing;
        return new Thing(thing.type(), ((Map<?, ?>) thing.fields()).get(Member.SERIAL.name()));
    }

    private boolean isBlurred(String type) {
        return oracle.isCatalog() || blueprint.objectType(type).hasFormula();
    }

    private static List<Thing> someUnmatched(Map<Thing, Integer> counts, String type) {
        return counts.keySet().stream()
                .filter(thing -> thing.type().equals(type) && counts.get(thing) > 0)
                .limit(5)
                .toList();
    }

    private double distanceTo(Entity entity, Struct type) {
        boolean isPlaced = type.members().stream().anyMatch(member -> member.type() instanceof Axis);
        if (!isPlaced || Double.isInfinite(blueprint.radius())) return 0;
        return Math.hypot(along("x", entity) - along("x", own), along("y", entity) - along("y", own));
    }

    private double along(String axis, Entity entity) {
        Struct type = stage.alive().get(entity);
        if (type.hasFormula()) return oracle.formula(type, entity, axis);
        return ((Number) GameClasses.get(entity, axis)).doubleValue();
    }
}
