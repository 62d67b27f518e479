package dev.tickwire.internal.cli;

import dev.tickwire.internal.wire.Codec;
import dev.tickwire.internal.wire.SchemaWriter;
import java.math.BigDecimal;

/** Says what a type is, in a few words. A list's items and a record's fields are left for their own lines. */
final class TypeWords {
    private TypeWords() {}

    static String of(Codec codec) {
        if (codec instanceof Codec.RangedInt range) return "int " + range.min() + " to " + range.max();
        if (codec instanceof Codec.RangedNumber range) {
            return "number %s to %s by %s"
                    .formatted(
                            Units.plain(range.min()),
                            Units.plain(range.max()),
                            BigDecimal.ONE.movePointLeft(range.decimals()).toPlainString());
        }
        if (codec instanceof Codec.Choice choice) return "enum " + String.join(", ", choice.values());
        if (codec instanceof Codec.Text text) return "string of up to " + Units.count(text.maxBytes(), "byte");
        if (codec instanceof Codec.Bytes bytes) return "up to " + Units.count(bytes.maxBytes(), "byte");
        if (!(codec instanceof Codec.ListOf list)) return SchemaWriter.typeName(codec);
        return switch (list.holds()) {
            case ITEMS -> "list of up to " + Units.grouped(list.maxItems());
            case MAP -> "map of up to " + Units.grouped(list.maxItems());
            case NULLABLE -> "nullable " + of(list.item());
        };
    }
}
