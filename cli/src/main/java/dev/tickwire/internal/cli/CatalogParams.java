package dev.tickwire.internal.cli;

import dev.tickwire.internal.wire.Codec;
import dev.tickwire.internal.wire.Field;
import dev.tickwire.internal.wire.Holds;
import dev.tickwire.internal.wire.Schema;
import dev.tickwire.internal.wire.catalog.BuiltIns;
import dev.tickwire.internal.wire.catalog.Catalog;
import dev.tickwire.internal.wire.catalog.CatalogCodec;
import dev.tickwire.internal.wire.catalog.CatalogField;
import dev.tickwire.internal.wire.catalog.CodecKind;
import dev.tickwire.internal.wire.catalog.Hints;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Reads a catalog's commands as a schema would give them, for a TCP port, which serves no schema. */
final class CatalogParams {
    private static final List<String> AXES = List.of("x", "y", "z", "w");

    private CatalogParams() {}

    static List<Schema.CommandType> commands(Catalog catalog) {
        return catalog.commands().stream()
                .filter(command -> !command.name().equals(BuiltIns.CLIENT_REGION))
                .map(command -> new Schema.CommandType(
                        command.name(), fields(command.section().fields(), "")))
                .toList();
    }

    /** Gathers the fields whose names go on from a prefix, and makes a record of those that share a part. */
    private static List<Field> fields(List<CatalogField> flat, String prefix) {
        Map<String, Field> fields = new TreeMap<>();
        for (CatalogField field : flat) {
            if (!field.name().startsWith(prefix) || field.codec().kind() == CodecKind.UNKNOWN) continue;
            String[] parts = field.name().substring(prefix.length()).split("\\.", 2);
            fields.computeIfAbsent(
                    parts[0],
                    name -> parts.length == 1
                            ? leaf(name, field)
                            : new Field(name, new Codec.RecordOf(fields(flat, prefix + name + "."))));
        }
        return List.copyOf(fields.values());
    }

    private static Field leaf(String name, CatalogField field) {
        Hints.Items items = field.hints().items();
        if (items != null) return blobList(name, items, field.hints().holds());
        CatalogCodec item = field.codec().of();
        CatalogCodec codec = item == null ? field.codec() : item;
        Codec one = single(field, codec);
        return new Field(
                name,
                item == null
                        ? one
                        : new Codec.ListOf(
                                one, field.codec().maxCount(), field.hints().holds()),
                codec.kind() == CodecKind.QUAT3 ? "quat" : null);
    }

    /** A record with no fields is in no section. */
    private static Field blobList(String name, Hints.Items items, Holds holds) {
        Codec empty = new Codec.RecordOf(List.of());
        Field item =
                fields(items.section().fields(), "").stream().findFirst().orElse(new Field(Hints.Items.NAME, empty));
        Codec codec = item.codec();
        if (holds == Holds.MAP
                && codec instanceof Codec.RecordOf entry
                && entry.fields().size() == 1) {
            codec = new Codec.RecordOf(List.of(entry.fields().get(0), new Field(Holds.VALUE, empty)));
        }
        return new Field(name, new Codec.ListOf(codec, items.maxCount(), holds), item.hint());
    }

    /** A number with no declared range is clamped by the client to what its codec carries. */
    private static Codec single(CatalogField field, CatalogCodec codec) {
        CatalogField.Enumeration names = field.enumeration();
        if (names != null) return new Codec.Choice(names.values());
        if (field.hints().tick() || codec.kind() == CodecKind.TICK_LO) return new Codec.Tick();
        Hints.Bounds bounds = field.hints().bounds();
        return switch (codec.kind()) {
            case BOOL -> new Codec.Bool();
            case ENTITY_REF -> new Codec.Ref();
            case STR -> new Codec.Text(codec.maxBytes());
            case BLOB -> new Codec.Bytes(codec.maxBytes());
            case BYTES -> new Codec.Bytes(codec.n());
            default ->
                codec.kind().isInteger()
                        ? whole(bounds)
                        : real(bounds, codec.kind().components());
        };
    }

    private static Codec whole(Hints.@Nullable Bounds bounds) {
        return bounds == null ? new Codec.Int32() : new Codec.RangedInt((int) bounds.min(), (int) bounds.max());
    }

    private static Codec real(Hints.@Nullable Bounds bounds, int axes) {
        Codec number = bounds == null
                ? new Codec.Float32()
                : Codec.RangedNumber.of(bounds.min(), bounds.max(), bounds.decimals());
        if (axes == 1) return number;
        return new Codec.RecordOf(
                AXES.stream().limit(axes).map(axis -> new Field(axis, number)).toList());
    }
}
