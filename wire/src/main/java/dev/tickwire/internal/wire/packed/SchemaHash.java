package dev.tickwire.internal.wire.packed;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.tickwire.internal.wire.Codec;
import dev.tickwire.internal.wire.Field;
import dev.tickwire.internal.wire.Schema;
import dev.tickwire.internal.wire.SchemaWriter;
import java.util.HexFormat;
import java.util.List;
import java.util.StringJoiner;
import java.util.zip.CRC32;

/** The hash by which a client and a server find out that they pack values alike. */
public final class SchemaHash {
    private SchemaHash() {}

    public static int of(Schema schema) {
        CRC32 crc = new CRC32();
        crc.update(text(schema).getBytes(UTF_8));
        return (int) crc.getValue();
    }

    /** Returns the text that is hashed. It leaves out caps and hints, so changing those strands no client. */
    static String text(Schema schema) {
        StringJoiner lines = new StringJoiner("\n", "", "\n");
        lines.add("packed 1 " + schema.tickRate() + " " + schema.sendRate());
        lines.add("join " + text(schema.join()));
        lines.add("instance " + text(schema.instance()));
        lines.add("player " + text(schema.player()));
        lines.add("owner " + text(schema.owner()));
        for (Schema.EntityType type : schema.entities()) {
            lines.add((type.event() ? "event " : "entity ") + type.name() + " " + text(type.fields()));
        }
        for (Schema.CommandType command : schema.commands()) {
            lines.add("command " + command.name() + " " + text(command.fields()));
        }
        return lines.toString();
    }

    private static String text(List<Field> fields) {
        return fields.stream()
                .map(field -> field.name() + ":" + text(field.codec()))
                .collect(joining(",", "{", "}"));
    }

    /** Returns the part of the text that stands for one type. */
    public static String text(Codec codec) {
        String type = SchemaWriter.typeName(codec);
        if (codec instanceof Codec.RangedInt range) return type + "(" + range.min() + "," + range.max() + ")";
        if (codec instanceof Codec.RangedNumber range) {
            String min = HexFormat.of().toHexDigits(Double.doubleToLongBits(range.min()));
            return type + "(" + min + "," + range.steps() + "," + range.decimals() + ")";
        }
        if (codec instanceof Codec.Choice choice) return type + "(" + String.join(",", choice.values()) + ")";
        if (codec instanceof Codec.ListOf list) return type + "(" + text(list.item()) + ")";
        if (codec instanceof Codec.RecordOf record) return type + text(record.fields());
        return type;
    }
}
