package dev.tickwire.simulation;

import dev.tickwire.client.Fields;
import dev.tickwire.client.GameObject;
import dev.tickwire.math.Vec2;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Holds what a client shows on one connection to what it is permitted to see, no more and no less. Under a budget an
 * object is either up to date or just as it was, and only a cap may put off its appearing.
 */
final class Watch {
    private final Stage stage;
    private final Rules rules;
    private final Dialect dialect;
    private final Likeness likeness;

    /** By serial. */
    private Map<Integer, Sighting> held = Map.of();

    private boolean isExact;

    Watch(Stage stage, Dialect dialect, Likeness likeness) {
        this.stage = stage;
        this.dialect = dialect;
        this.likeness = likeness;
        rules = stage.rules;
    }

    Map<Integer, Sighting> held() {
        return held;
    }

    /** Tells whether the last check found nothing held back. */
    boolean isExact() {
        return isExact;
    }

    /** @param objects the client's own player, and then the rest */
    void check(Fields instance, List<GameObject> objects, Moment moment, Moment.Outlook outlook, Horizon horizon) {
        isExact = true;
        String fault = likeness.difference(instance, moment.instance);
        if (fault != null) throw new Violation("In the instance, %s", fault);

        Map<Integer, Sighting> now = new LinkedHashMap<>();
        for (GameObject object : objects) {
            int serial = object.getInt("serial");
            Sighting sighting;
            if (now.isEmpty()) {
                sighting = compare(object, outlook.own(), Portrait.Standing.OWNER, false);
            } else {
                sighting = checkOther(object, moment.world.get(serial), moment, outlook, horizon);
            }
            if (now.put(serial, sighting) != null) throw new Violation("It holds %s twice", sighting.life());
        }
        for (Portrait portrait : moment.world.values()) {
            if (!now.containsKey(portrait.life().piece.serial())) checkAbsent(portrait, moment, outlook, horizon);
        }
        for (Sighting before : held.values()) {
            if (before.life().endTick <= moment.tick) count(Case.DIED_IN_VIEW);
        }
        if (horizon.isRegion()) count(Case.REGION_CHECKED);
        held = now;
    }

    private Sighting checkOther(
            GameObject object, @Nullable Portrait portrait, Moment moment, Moment.Outlook outlook, Horizon horizon) {
        if (portrait == null) throw new Violation("It holds %s, which is not in the world", object);
        if (!portrait.seenBy().contains(outlook.team()))
            throw new Violation("It holds %s, which is hidden from it", portrait.life());
        Vec2 place = portrait.placeAt(moment.tick, rules.tickRate());
        if (horizon.sideOf(place, portrait.extent(), false) == Horizon.Side.OUTSIDE) {
            if (horizon.sideOf(place, portrait.extent(), lastSightingOf(portrait) != null) == Horizon.Side.OUTSIDE)
                throw new Violation("It holds %s, which is out of its view at %s", portrait.life(), place);
            count(Case.KEPT_PAST_THE_RADIUS);
        }
        boolean isTrusted = portrait.trustedBy().contains(outlook.team());
        boolean mayWait =
                !moment.isLast && (rules.bytesPerSecond() > 0 || horizon.mayBeBeyond(place, rules.bandDistance()));
        return compare(object, portrait, isTrusted ? Portrait.Standing.TRUSTED : Portrait.Standing.STRANGER, mayWait);
    }

    private void checkAbsent(Portrait portrait, Moment moment, Moment.Outlook outlook, Horizon horizon) {
        boolean wasHeld = lastSightingOf(portrait) != null;
        Vec2 place = portrait.placeAt(moment.tick, rules.tickRate());
        if (!portrait.seenBy().contains(outlook.team())) {
            if (wasHeld) count(Case.HID);
        } else if (horizon.sideOf(place, portrait.extent(), wasHeld) != Horizon.Side.INSIDE) {
            if (wasHeld) count(Case.LEFT_THE_VIEW);
        } else if (wasHeld || moment.isLast || rules.bytesPerSecond() == 0) {
            throw new Violation("It lacks %s, which is in its view at %s", portrait.life(), place);
        } else {
            isExact = false;
            count(Case.APPEARANCE_HELD_BACK);
        }
    }

    @SuppressWarnings("ReferenceEquality") // It only saves comparing two values that never change, a second time.
    private Sighting compare(GameObject object, Portrait portrait, Portrait.Standing standing, boolean mayWait) {
        count(Case.OBJECT_CHECKED);
        if (portrait.formula() != null) count(Case.FORMULA_CHECKED);
        Sighting last = lastSightingOf(portrait);
        requireKey(object, portrait, last);
        boolean hasSameStanding = last != null && last.standing() == standing;
        if (last != null && !hasSameStanding)
            count(standing == Portrait.Standing.TRUSTED ? Case.TRUST_WON : Case.TRUST_LOST);

        boolean isKnownToMatch =
                last != null && hasSameStanding && last.object() == object && last.portrait() == portrait;
        String fault = isKnownToMatch ? null : likeness.difference(object, portrait, standing);
        if (fault == null) fault = likeness.misplacement(object, portrait);
        if (fault == null) return new Sighting(object, portrait, standing);

        if (last == null || !hasSameStanding || !mayWait || !isJustAsItWas(object, last, portrait))
            throw new Violation("In %s, %s", portrait.life(), fault);
        isExact = false;
        count(Case.CHANGE_HELD_BACK);
        return new Sighting(object, last.portrait(), standing);
    }

    /** A client's listeners must find one object for as long as it stays, and a new one for each life. */
    private void requireKey(GameObject object, Portrait portrait, @Nullable Sighting last) {
        if (last != null && last.object().key() != object.key())
            throw new Violation("%s left and came back within one frame", portrait.life());
        Sighting namesake = held.get(portrait.life().piece.serial());
        if (last == null && namesake != null && namesake.object().key() == object.key())
            throw new Violation("%s was spawned again, and is shown as the same object", portrait.life());
    }

    /** A reference never waits. On the catalog wire, an object that does keeps to its last course. */
    private boolean isJustAsItWas(GameObject object, Sighting last, Portrait now) {
        Portrait then = last.portrait();
        return then.referencesShownTo(last.standing()).equals(now.referencesShownTo(last.standing()))
                && likeness.difference(object, then, last.standing()) == null
                && (dialect == Dialect.CATALOG || likeness.misplacement(object, then) == null);
    }

    private @Nullable Sighting lastSightingOf(Portrait portrait) {
        Sighting last = held.get(portrait.life().piece.serial());
        return last != null && last.life().equals(portrait.life()) ? last : null;
    }

    private void count(Case what) {
        stage.journal.count(what, dialect);
    }
}
