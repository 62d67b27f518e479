package dev.tickwire.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tickwire.internal.wire.Codec;
import dev.tickwire.internal.wire.Field;
import dev.tickwire.internal.wire.Holds;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntSupplier;
import java.util.random.RandomGenerator;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;

/**
 * Makes up values that are within their ranges and caps, in the form that the Java client sends.
 *
 * @param tick the time that the sender is looking at
 * @param targets gives the id of an object that the sender sees, or 0
 */
record RandomValues(RandomGenerator random, int tick, IntSupplier targets) {
    /** A cap is a game's worst case, and values of that size would test only the server's byte budget. */
    private static final int MAX_BYTES = 24;

    private static final int MAX_ITEMS = 8;

    /** How far from zero a number with no range goes. */
    private static final int REACH = 100;

    static boolean isRotation(Field field) {
        return "quat".equals(field.hint());
    }

    Map<String, @Nullable Object> of(List<Field> fields) {
        return record(fields, MAX_ITEMS);
    }

    @Nullable
    Object of(Field field) {
        return value(field.codec(), isRotation(field), MAX_ITEMS);
    }

    private Map<String, @Nullable Object> record(List<Field> fields, int maxItems) {
        Map<String, @Nullable Object> values = new LinkedHashMap<>();
        for (Field field : fields) values.put(field.name(), value(field.codec(), isRotation(field), maxItems));
        return values;
    }

    private @Nullable Object value(Codec codec, boolean isRotation, int maxItems) {
        if (codec instanceof Codec.Bool) return random.nextBoolean();
        if (codec instanceof Codec.RangedInt range) return (int) random.nextLong(range.min(), range.max() + 1L);
        if (codec instanceof Codec.Int32) return random.nextInt(-REACH, REACH + 1);
        if (codec instanceof Codec.Float32) return random.nextDouble(-REACH, REACH);
        if (codec instanceof Codec.RangedNumber range)
            return range.clamp(range.value((int) random.nextLong(range.steps())));
        if (codec instanceof Codec.Choice choice)
            return choice.values().get(random.nextInt(choice.values().size()));
        if (codec instanceof Codec.Tick) return tick;
        if (codec instanceof Codec.Ref) return targets.getAsInt();
        if (codec instanceof Codec.Text text) return new String(letters(text.maxBytes()), UTF_8);
        if (codec instanceof Codec.Bytes bytes) return letters(bytes.maxBytes());
        if (codec instanceof Codec.ListOf list) return list(list, isRotation, maxItems);
        return isRotation ? rotation() : record(((Codec.RecordOf) codec).fields(), maxItems);
    }

    /** The caps of nested lists multiply, so each level is shorter than the one around it. */
    private @Nullable Object list(Codec.ListOf list, boolean isRotation, int maxItems) {
        if (list.holds() == Holds.NULLABLE)
            return random.nextInt(4) == 0 ? null : value(list.item(), isRotation, maxItems);
        int count = random.nextInt(Math.min(list.maxItems(), maxItems) + 1);
        int inner = Math.max(1, maxItems / 3);
        List<@Nullable Object> items = new ArrayList<>();
        Map<@Nullable Object, @Nullable Object> map = new LinkedHashMap<>();
        for (int i = 0; i < count; i++) {
            if (list.holds() == Holds.ITEMS) items.add(value(list.item(), isRotation, inner));
            else
                map.put(
                        value(list.key().codec(), false, inner),
                        value(list.value().codec(), isRotation || isRotation(list.value()), inner));
        }
        return list.holds() == Holds.ITEMS ? items : map;
    }

    private byte[] letters(int cap) {
        byte[] letters = new byte[cap == 0 ? 0 : 1 + random.nextInt(Math.min(cap, MAX_BYTES))];
        for (int i = 0; i < letters.length; i++) letters[i] = (byte) random.nextInt('a', 'z' + 1);
        return letters;
    }

    private Map<String, Double> rotation() {
        double[] parts = DoubleStream.generate(random::nextGaussian).limit(4).toArray();
        double length =
                Math.sqrt(DoubleStream.of(parts).map(part -> part * part).sum());
        return Map.of("x", parts[0] / length, "y", parts[1] / length, "z", parts[2] / length, "w", parts[3] / length);
    }
}
