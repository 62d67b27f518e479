package dev.tickwire.internal.client;

import dev.tickwire.internal.wire.Field;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Gives one type's values the form that a user sees: no epoch, and a formula's position in place of its origin. */
final class PackedShower {
    private final List<Field> fields;
    private final boolean hasTicks;
    private final int tickRate;
    private final @Nullable String epoch;
    private final @Nullable String since;
    private final List<Axis> movingAxes = new ArrayList<>();

    private record Axis(String position, String velocity) {}

    PackedShower(List<Field> fields, int tickRate) {
        this.fields = fields;
        this.hasTicks = Ticks.areAmong(fields);
        this.tickRate = tickRate;
        Map<String, String> namesByHint = new HashMap<>();
        for (Field field : fields) {
            if (field.hint() != null) namesByHint.put(field.hint(), field.name());
        }
        epoch = namesByHint.get(Field.EPOCH);
        since = namesByHint.get("since");
        for (String axis : List.of("x", "y", "z")) {
            String position = namesByHint.get(axis);
            String velocity = namesByHint.get("v" + axis);
            if (position != null && velocity != null) movingAxes.add(new Axis(position, velocity));
        }
    }

    /** The tick is on the link's clock, which began at {@code linkStartTick} on the user's. */
    Map<String, Object> show(Map<String, Object> sent, long tick, long linkStartTick) {
        boolean shifts = hasTicks && linkStartTick != 0;
        if (epoch == null && since == null && !shifts) return sent;
        Map<String, Object> shown = shifts ? Ticks.shift(fields, sent, linkStartTick) : new LinkedHashMap<>(sent);
        shown.remove(epoch);
        if (sent.get(since) instanceof Integer start) {
            // Tick fields have 32 bits, so the difference is right across a wrap.
            for (Axis axis : movingAxes) move(shown, axis, Math.max(0, (int) tick - start));
        }
        return shown;
    }

    private void move(Map<String, Object> values, Axis axis, int ticks) {
        if (values.get(axis.position) instanceof Number origin && values.get(axis.velocity) instanceof Number speed) {
            double place = origin.doubleValue() + speed.doubleValue() / tickRate * ticks;
            values.put(axis.position, origin instanceof Integer ? FieldShower.whole(Math.round(place)) : place);
        }
    }
}
