package dev.tickwire.acceptance.crosslanguage;

import dev.tickwire.Entity;
import dev.tickwire.acceptance.crosslanguage.Type.Int;
import dev.tickwire.acceptance.crosslanguage.Type.Text;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;

/** The manual's rules for which entries of a map are sent, and in what order. */
final class Keys {
    private Keys() {}

    /** Returns a key once it is clamped or cut. */
    static Object fitted(Type type, Object key) {
        if (type instanceof Text text) return Oracle.cut((String) key, text.maxBytes());
        if (!(type instanceof Int whole) || whole.range() == null) return key;
        return (int)
                Math.max(whole.range().min(), Math.min((int) key, whole.range().max()));
    }

    /** Returns the keys that are kept, in order, before the map is cut to its cap. */
    static List<Object> kept(Type type, Collection<?> keys, Stage stage) {
        Comparator<Object> order = Comparator.comparing(key -> rank(key, stage), Arrays::compare);
        SortedMap<Object, Object> kept = new TreeMap<>(order);
        for (Object key : keys) {
            Object sent = fitted(type, key);
            kept.merge(sent, key, (a, b) -> isNearer(a, b, sent) ? a : b);
        }
        return List.copyOf(kept.values());
    }

    @SuppressWarnings("EnumOrdinal")
    private static int[] rank(Object key, Stage stage) {
        if (key instanceof String text) return text.codePoints().toArray();
        if (key instanceof Entity entity) return new int[] {stage.idOf(entity)};
        return new int[] {key instanceof Enum<?> constant ? constant.ordinal() : (int) key};
    }

    private static boolean isNearer(Object a, Object b, Object sent) {
        if (a instanceof String text) return text.compareTo((String) b) < 0;
        long gapOfA = Math.abs((long) (int) a - (int) sent);
        long gapOfB = Math.abs((long) (int) b - (int) sent);
        return gapOfA == gapOfB ? (int) a < (int) b : gapOfA < gapOfB;
    }
}
