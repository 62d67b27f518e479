package dev.tickwire.simulation;

import static java.util.Objects.requireNonNull;

import dev.tickwire.client.Fields;
import dev.tickwire.client.GameObject;
import dev.tickwire.math.Vec2;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Compares one page's values with the game's. It learns the page's ids and clock, and then holds it to them. */
final class Likeness {
    private static final double ROUNDING = 1e-6;

    /** A catalog client has a position to within half of its declared step. */
    private static final double CATALOG_BLUR = 0.05 + ROUNDING;

    private final Stage stage;
    private final Dialect dialect;
    private final Map<Integer, Life> lives = new HashMap<>();
    private final Map<Life, Integer> ids = new HashMap<>();
    private @Nullable Long clockZero;
    private long tick;

    Likeness(Stage stage, Dialect dialect) {
        this.stage = stage;
        this.dialect = dialect;
    }

    /** Goes on to the frame of an instance's tick, which the client shows as one on its own clock. */
    void advance(long instanceTick, long shownTick) {
        tick = instanceTick;
        if (clockZero == null) clockZero = instanceTick - shownTick;
        if (shownTick != instanceTick - clockZero)
            throw new Violation("Its clock says %d, and should say %d", shownTick, instanceTick - clockZero);
    }

    /** Says how an object's fields, other than its position, differ from a portrait's, or returns null. */
    @Nullable
    String difference(GameObject object, Portrait portrait, Portrait.Standing standing) {
        Piece piece = portrait.life().piece;
        if (piece instanceof Pawn || piece instanceof Things.Crate || piece instanceof Secrets.Ghost)
            bind(object.getInt("id"), portrait.life());
        return difference(object, portrait.shownTo(standing), portrait.start() == null ? 0 : 2, false);
    }

    @Nullable
    String difference(Fields fields, Map<String, Object> expected) {
        return difference(fields, expected, 0, false);
    }

    @Nullable
    String difference(Fields event, Notice notice) {
        return difference(event, notice.values(), 0, true);
    }

    /** Says how an object's position is wrong, or returns null. A formula is shown as of the latest frame. */
    @Nullable
    String misplacement(GameObject object, Portrait portrait) {
        Vec2 place = portrait.placeAt(tick, stage.rules.tickRate());
        if (place == null) return null;
        double blur = dialect == Dialect.CATALOG ? CATALOG_BLUR : ROUNDING;
        Vec2 shown = new Vec2(object.getDouble("x"), object.getDouble("y"));
        boolean isRight = Math.abs(shown.x() - place.x()) <= blur && Math.abs(shown.y() - place.y()) <= blur;
        return isRight ? null : "it is at " + shown + ", and should be at " + place;
    }

    private @Nullable String difference(Fields fields, Map<?, ?> expected, int axes, boolean isEvent) {
        Set<String> names = fields.names();
        if (names.size() != expected.size() + axes + (names.contains("id") ? 1 : 0))
            return "it has the fields " + names + ", and should have " + expected.keySet();
        for (Map.Entry<?, ?> field : expected.entrySet()) {
            Object actual = fields.get((String) field.getKey());
            if (!matches(actual, field.getValue(), isEvent))
                return field.getKey() + " is " + actual + ", and should be " + field.getValue();
        }
        return null;
    }

    private boolean matches(@Nullable Object actual, Object expected, boolean isEvent) {
        if (actual == null) return expected == Plain.None.VALUE;
        if (expected == Plain.None.REFERENCE) return actual.equals(0);
        if (expected instanceof Life life)
            return isEvent ? mentions((Integer) actual, life) : refers((Integer) actual, life);
        if (expected instanceof Plain.Tick at) return (Integer) actual == at.tick() - requireNonNull(clockZero);
        if (expected instanceof Double number) return Math.abs((Double) actual - number) <= ROUNDING;
        if (expected instanceof List<?> items) return matches((List<?>) actual, items);
        if (expected instanceof Plain.ByReference map) return matches((Map<?, ?>) actual, map);
        if (actual instanceof Fields record) return difference(record, (Map<?, ?>) expected, 0, isEvent) == null;
        if (expected instanceof Map<?, ?> map)
            return List.copyOf(map.entrySet()).equals(List.copyOf(((Map<?, ?>) actual).entrySet()));
        return expected.equals(actual);
    }

    private boolean matches(List<?> actual, List<?> expected) {
        if (actual.size() != expected.size()) return false;
        for (int i = 0; i < actual.size(); i++) {
            if (!matches(actual.get(i), expected.get(i), false)) return false;
        }
        return true;
    }

    private boolean matches(Map<?, ?> actual, Plain.ByReference expected) {
        if (actual.size() != expected.keys().size()) return false;
        for (Map.Entry<?, ?> entry : actual.entrySet()) {
            Life key = expected.keys().get(entry.getValue());
            if (key == null || !refers((Integer) entry.getKey(), key)) return false;
        }
        return true;
    }

    /** An event can outlive what it names. It then has the id that that had, or none, and never a living object's. */
    private boolean mentions(int id, Life life) {
        // A netId is given out at a send, which a kicked client's last events don't wait for.
        if (id == 0 && dialect == Dialect.CATALOG && life.firstSendTick > tick) return true;
        if (life.endTick > tick) return refers(id, life);
        Life holder = lives.get(id);
        return holder == null || holder.endTick <= tick || holder.piece.equals(life.piece);
    }

    private boolean refers(int id, Life life) {
        if (id == 0) return false;
        bind(id, life);
        stage.journal.count(Case.REFERENCE_CHECKED, dialect);
        return true;
    }

    /** An object keeps one id for life, and no other has that id meanwhile. */
    private void bind(int id, Life life) {
        Integer known = ids.putIfAbsent(life, id);
        if (known != null && known != id)
            throw new Violation("The id %d stands for %s, whose id is %d", id, life, known);
        Life before = lives.put(id, life);
        if (before == null || before.equals(life)) return;
        if (before.endTick > tick) throw new Violation("The id %d stands for both %s and %s", id, before, life);
        if (!before.piece.equals(life.piece)) stage.journal.count(Case.ID_REUSED, dialect);
    }
}
