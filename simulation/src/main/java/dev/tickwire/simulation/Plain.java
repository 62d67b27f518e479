package dev.tickwire.simulation;

import dev.tickwire.Entity;
import dev.tickwire.Sync;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Copies a game's values into ones that never change, with a {@link Life} for each reference. */
final class Plain {
    /** Null, or a reference to what is not in the world. */
    enum None {
        VALUE,
        REFERENCE
    }

    /** A tick on the instance's clock. */
    record Tick(long tick) {}

    /** A map whose keys are references, by its values. */
    record ByReference(Map<Object, Life> keys) {}

    record Member(Field field, Sync.Audience audience) {}

    private static final ClassValue<List<Member>> MEMBERS = new ClassValue<>() {
        @Override
        protected List<Member> computeValue(Class<?> type) {
            List<Member> members = new ArrayList<>();
            for (Class<?> each = type; each != null; each = each.getSuperclass()) {
                for (Field field : each.getDeclaredFields()) {
                    Sync sync = field.getAnnotation(Sync.class);
                    if (sync == null && !type.isRecord()) continue;
                    field.setAccessible(true);
                    members.add(new Member(field, sync == null ? Sync.Audience.EVERYONE : sync.to()));
                }
            }
            return List.copyOf(members);
        }
    };

    private Plain() {}

    static List<Member> membersOf(Object object) {
        return MEMBERS.get(object.getClass());
    }

    static Map<String, Object> fieldsOf(Object object, Cast cast) {
        Map<String, Object> fields = new LinkedHashMap<>();
        for (Member member : membersOf(object)) fields.put(member.field.getName(), read(member, object, cast));
        return fields;
    }

    static Object read(Member member, Object object, Cast cast) {
        try {
            Object value = member.field.get(object);
            return value == null ? emptyOf(member) : copy(value, cast);
        } catch (IllegalAccessException e) {
            throw new LinkageError(member.field.toString(), e);
        }
    }

    /** Returns what null is sent as, which is also what a viewer gets for a field that it is not trusted with. */
    static Object emptyOf(Member member) {
        Class<?> type = member.field.getType();
        if (type == int.class) return 0;
        if (type == List.class) return List.of();
        if (type == Map.class) return Map.of();
        return Entity.class.isAssignableFrom(type) ? None.REFERENCE : None.VALUE;
    }

    private static Object copy(Object value, Cast cast) {
        if (value instanceof Long tick) return new Tick(tick);
        if (value instanceof Number || value instanceof String || value instanceof Boolean) return value;
        if (value instanceof Enum<?> constant) return constant.name();
        if (value instanceof Piece piece) {
            Life life = cast.latestLifeOf(piece);
            return life.isOver() ? None.REFERENCE : life;
        }
        if (value instanceof List<?> items) {
            List<Object> copies = new ArrayList<>(items.size());
            for (Object item : items) copies.add(copy(item, cast));
            return copies;
        }
        return value instanceof Map<?, ?> map ? copyMap(map, cast) : fieldsOf(value, cast);
    }

    private static Object copyMap(Map<?, ?> map, Cast cast) {
        if (map.isEmpty() || map.keySet().iterator().next() instanceof String) return new TreeMap<Object, Object>(map);
        Map<Object, Life> keys = new HashMap<>();
        map.forEach((key, value) -> {
            if (copy(key, cast) instanceof Life life) keys.put(value, life);
        });
        return new ByReference(keys);
    }
}
