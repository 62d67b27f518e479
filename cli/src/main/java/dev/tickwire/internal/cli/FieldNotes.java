package dev.tickwire.internal.cli;

import dev.tickwire.internal.wire.Codec;
import dev.tickwire.internal.wire.Field;
import java.math.BigDecimal;
import java.util.List;

/** Says what a field's TypeScript type can't: its range, cap or meaning. No text from the schema gets into a note. */
final class FieldNotes {
    private FieldNotes() {}

    /** Returns whole sentences about one of a type's fields, or nothing where its TypeScript type says it all. */
    static String of(Field field, List<Field> all) {
        if (field.name().equals("id") && field.codec() instanceof Codec.Ref) return "The id that references hold.";
        if (field.guarded() && field.name().equals(Field.TRUSTED)) {
            return "Whether this client is sent the object's secret fields. It can change at any update.";
        }
        String secrecy = field.guarded() ? "A secret: zero or empty unless `trusted` is true. " : "";
        boolean byFormula = all.stream().anyMatch(other -> "since".equals(other.hint()));
        String meaning = switch (String.valueOf(field.hint())) {
            case "x", "y", "z" ->
                byFormula
                        ? "Part of the position at `view.tick`, worked out from the velocity. Where it starts: "
                        : "Part of the position, which `sample()` blends. ";
            case "vx", "vy", "vz" -> "Part of the velocity, in units a second. ";
            case "since" -> "When it began to move at this velocity. ";
            case "quat" -> "A rotation, which `sample()` blends. ";
            case "angle" -> "An angle, which wraps round. ";
            default -> "";
        };
        String values = of(field.codec());
        return (secrecy + meaning + (meaning.endsWith(": ") ? uncapitalized(values) : values)).strip();
    }

    static boolean isVector(Codec.RecordOf record) {
        return record.typeName().matches("Vec2|Vec3|Quat") && !record.fields().isEmpty();
    }

    private static String of(Codec codec) {
        if (codec instanceof Codec.RecordOf record && isVector(record)) {
            return part("Each part", record.fields().get(0).codec()).strip();
        }
        if (codec instanceof Codec.RangedInt range) {
            return "A whole number from " + range.min() + " to " + range.max() + ".";
        }
        if (codec instanceof Codec.RangedNumber range) {
            String step = BigDecimal.ONE.movePointLeft(range.decimals()).toPlainString();
            return "From %s to %s, in steps of %s.".formatted(Units.plain(range.min()), Units.plain(range.max()), step);
        }
        if (codec instanceof Codec.Int32) return "A whole number of 32 bits.";
        if (codec instanceof Codec.Float32) return "A 32-bit float.";
        if (codec instanceof Codec.Tick) return "A tick, on the same clock as `view.tick`.";
        if (codec instanceof Codec.Ref) return "An object's `id`, or 0 for none.";
        if (codec instanceof Codec.Text text) return atMost(text.maxBytes(), "byte") + " of UTF-8.";
        if (codec instanceof Codec.Bytes bytes) return atMost(bytes.maxBytes(), "byte") + ".";
        if (!(codec instanceof Codec.ListOf list)) return "";
        return switch (list.holds()) {
            case NULLABLE -> of(list.item());
            case ITEMS -> atMost(list.maxItems(), "item") + "." + part("Each", list.item());
            case MAP ->
                atMost(list.maxItems(), "key") + "."
                        + part("Each key", list.key().codec())
                        + part("Each value", list.value().codec());
        };
    }

    private static String part(String label, Codec codec) {
        String note = of(codec);
        return note.isEmpty() ? "" : " " + label + ": " + uncapitalized(note);
    }

    private static String uncapitalized(String text) {
        return text.isEmpty() ? text : Character.toLowerCase(text.charAt(0)) + text.substring(1);
    }

    private static String atMost(int cap, String unit) {
        return "At most " + cap + " " + unit + (cap == 1 ? "" : "s");
    }
}
