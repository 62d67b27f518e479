package dev.tickwire.internal.cli;

import static java.util.stream.Collectors.joining;

import dev.tickwire.client.Fields;
import dev.tickwire.client.GameObject;
import dev.tickwire.client.GameView;
import dev.tickwire.internal.client.Outline;
import dev.tickwire.internal.wire.Schema;
import java.io.PrintWriter;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.json.JsonMapper;

/** Prints how each view differs from the one before, a line for each object or event. It looks the same on either wire. */
final class ChangePrinter {
    /** Enough for any field, and too few to show the errors of working out a position. */
    private static final MathContext DIGITS = new MathContext(10);

    private final PrintWriter out;
    private final List<String> entityTypes;
    private final Set<String> shownTypes;
    private final List<Watcher.Event> events = new ArrayList<>();

    /** By label, and then by field name. */
    private Map<String, Map<String, String>> held = Map.of();

    /** Shows only some types, or all if none are named. One that the game lacks is an {@link IllegalArgumentException}. */
    ChangePrinter(PrintWriter out, Outline outline, List<String> only) {
        this.out = out;
        entityTypes = outline.entityTypes();
        List<String> types = Stream.of(List.of(Schema.INSTANCE, Schema.PLAYER), entityTypes, outline.eventTypes())
                .flatMap(List::stream)
                .toList();
        for (String type : only) {
            if (!types.contains(type))
                throw new IllegalArgumentException("there is no type %s. The types are %s.".formatted(type, types));
        }
        shownTypes = Set.copyOf(only.isEmpty() ? types : only);
    }

    /** An event waits for its view, which has the tick. */
    void print(Watcher.News news) {
        if (news instanceof Watcher.Event event && shownTypes.contains(event.type())) events.add(event);
        if (!(news instanceof Watcher.Update update)) return;
        long tick = update.view().tick();
        Map<String, Map<String, String>> now = objectsOf(update.view());
        for (String label : held.keySet()) {
            if (!now.containsKey(label)) line(tick, '-', label, Map.of());
        }
        now.forEach((label, fields) -> {
            Map<String, String> before = held.get(label);
            Map<String, String> changed = new TreeMap<>(fields);
            if (before != null) changed.entrySet().removeAll(before.entrySet());
            if (before == null || !changed.isEmpty()) line(tick, before == null ? '+' : '~', label, changed);
        });
        events.forEach(event -> line(tick, '!', event.type(), spell(event.fields())));
        events.clear();
        held = now;
    }

    private Map<String, Map<String, String>> objectsOf(GameView view) {
        Map<String, Map<String, String>> objects = new LinkedHashMap<>();
        if (shownTypes.contains(Schema.INSTANCE)) objects.put(Schema.INSTANCE, spell(view.instance()));
        List<GameObject> all = new ArrayList<>(List.of(view.me()));
        all.addAll(view.players());
        entityTypes.forEach(type -> all.addAll(view.entities(type)));
        for (GameObject object : all) {
            if (!shownTypes.contains(object.type())) continue;
            objects.put(object.key() == view.me().key() ? "me" : object.type() + "#" + object.key(), spell(object));
        }
        return objects;
    }

    private void line(long tick, char mark, String label, Map<String, String> fields) {
        out.println(Terminal.line(
                "%6s %c %s %s".formatted(tick, mark, label, pairs(fields)).stripTrailing()));
    }

    private static String pairs(Map<String, String> fields) {
        return fields.entrySet().stream()
                .map(field -> field.getKey() + "=" + field.getValue())
                .collect(joining(" "));
    }

    private static Map<String, String> spell(Fields fields) {
        Map<String, String> spelled = new TreeMap<>();
        for (String name : fields.names()) spelled.put(name, spellValue(fields.get(name)));
        return spelled;
    }

    private static String spellValue(@Nullable Object value) {
        if (value instanceof Fields record) return "{" + pairs(spell(record)) + "}";
        if (value instanceof List<?> items)
            return items.stream().map(ChangePrinter::spellValue).collect(joining(" ", "[", "]"));
        if (value instanceof Map<?, ?> map) {
            return map.entrySet().stream()
                    .map(entry -> spellValue(entry.getKey()) + ":" + spellValue(entry.getValue()))
                    .collect(joining(" ", "{", "}"));
        }
        if (value instanceof byte[] bytes) return "0x" + HexFormat.of().formatHex(bytes);
        if (value instanceof Double number && Double.isFinite(number)) {
            return new BigDecimal(number, DIGITS).stripTrailingZeros().toPlainString();
        }
        return value instanceof String text ? JsonMapper.shared().writeValueAsString(text) : String.valueOf(value);
    }
}
