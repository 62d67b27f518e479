package dev.tickwire.internal.catalog;

import static java.util.Objects.requireNonNull;

import dev.tickwire.Catalog;
import dev.tickwire.Sync;
import dev.tickwire.internal.model.BytesMapping;
import dev.tickwire.internal.model.FieldModel;
import dev.tickwire.internal.model.ListMapping;
import dev.tickwire.internal.model.MapMapping;
import dev.tickwire.internal.model.Mapping;
import dev.tickwire.internal.model.NullableMapping;
import dev.tickwire.internal.model.RecordMapping;
import dev.tickwire.internal.model.RefMapping;
import dev.tickwire.internal.model.ScalarMapping;
import dev.tickwire.internal.model.Tuning;
import dev.tickwire.internal.model.VectorMapping;
import dev.tickwire.internal.wire.Codec;
import dev.tickwire.internal.wire.Holds;
import dev.tickwire.internal.wire.catalog.CatalogCodec;
import dev.tickwire.internal.wire.catalog.CatalogField;
import dev.tickwire.internal.wire.catalog.CodecKind;
import dev.tickwire.internal.wire.catalog.Hints;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Picks the carriers for one game's fields. */
final class Layouts {
    private static final int DEFAULT_BITS = 16;

    private final Map<String, Class<?>> enumsByName = new HashMap<>();

    /** Lays out fields of an object, which the protocol lets have no list. */
    Layout ofState(List<FieldModel> fields) {
        return new Layout(members(fields, "", false));
    }

    /** Lays out an event or command. */
    Layout ofMessage(@Nullable RecordMapping record) {
        return new Layout(record == null ? List.of() : members(record.fields(), "", true));
    }

    List<Layout.Member> members(List<FieldModel> fields, String prefix, boolean allowsLists) {
        return fields.stream()
                .map(field -> member(field.name(), prefix + field.name(), field, field.mapping(), allowsLists))
                .toList();
    }

    private Layout.Member member(String name, String path, FieldModel field, Mapping mapping, boolean allowsLists) {
        if (mapping instanceof RecordMapping record) {
            return new Layout.Member(name, path, field.role(), null, members(record.fields(), path + ".", allowsLists));
        }
        return new Layout.Member(name, path, field.role(), carrier(field, mapping, allowsLists), List.of());
    }

    private Carrier carrier(FieldModel field, Mapping mapping, boolean allowsLists) {
        if (mapping instanceof ListMapping list)
            return list(field, list.item(), list.maxItems(), Holds.ITEMS, allowsLists);
        if (mapping instanceof NullableMapping nullable)
            return list(field, nullable.item(), 1, Holds.NULLABLE, allowsLists);
        return mapping instanceof MapMapping map ? map(field, map) : leaf(field.tuning(), field.role(), mapping, true);
    }

    /** The field's tuning and role are for the values alone. */
    private Carrier map(FieldModel field, MapMapping map) {
        String item = Hints.Items.NAME;
        Carrier keys = leaf(Tuning.NONE, Sync.Role.PLAIN, map.key(), true);
        List<Layout.Member> parts = List.of(
                new Layout.Member(Holds.KEY, item + "." + Holds.KEY, Sync.Role.PLAIN, keys, List.of()),
                member(Holds.VALUE, item + "." + Holds.VALUE, field, map.value(), true));
        Layout.Member entry = new Layout.Member(item, item, Sync.Role.PLAIN, null, parts);
        return new BlobCarrier(new Layout(List.of(entry)), map.maxItems(), Holds.MAP, map.key() instanceof RefMapping);
    }

    private Carrier list(FieldModel field, Mapping item, int maxItems, Holds holds, boolean allowsLists) {
        boolean isNumbers = item instanceof VectorMapping
                || item instanceof RefMapping
                || (item instanceof ScalarMapping
                        && !(item.codec() instanceof Codec.Bool || item.codec() instanceof Codec.Choice));
        if (allowsLists && isNumbers && maxItems <= ListCarrier.MAX_ITEMS) {
            return new ListCarrier(leaf(field.tuning(), field.role(), item, false), maxItems, holds);
        }
        Layout.Member only = member(Hints.Items.NAME, Hints.Items.NAME, field, item, true);
        return new BlobCarrier(new Layout(List.of(only)), maxItems, holds, false);
    }

    private Carrier leaf(Tuning tuning, Sync.Role role, Mapping mapping, boolean mayPack) {
        if (mapping instanceof VectorMapping vector) return new VectorCarrier(vector);
        Codec type = mapping.codec();
        CatalogCodec tuned = tuned(tuning);
        if (mapping instanceof BytesMapping bytes) {
            CodecKind usual = bytes.isText() ? CodecKind.STR : CodecKind.BLOB;
            return new BytesCarrier(tuned == null ? usual : tuned.kind(), bytes.maxBytes());
        }
        if (type instanceof Codec.RangedNumber range) {
            return new NumberCarrier(
                    range, role == Sync.Role.ANGLE, tuned == null ? NumberCarrier.stepped(range, 1) : tuned);
        }
        if (type instanceof Codec.Float32) {
            return new NumberCarrier(null, false, tuned == null ? CatalogCodec.plain(CodecKind.F32) : tuned);
        }
        if (mapping instanceof ScalarMapping scalar && type instanceof Codec.Choice choice) {
            CatalogCodec bits = CatalogCodec.sized(CodecKind.BITS, Math.max(1, choice.widthBits()));
            return new WholeCarrier(
                    type,
                    bits,
                    new CatalogField.Enumeration(nameOf(requireNonNull(scalar.enumType())), choice.values()));
        }
        return new WholeCarrier(type, tuned == null ? usualWhole(type, mayPack) : tuned, null);
    }

    private static CatalogCodec usualWhole(Codec type, boolean mayPack) {
        if (type instanceof Codec.RangedInt range) return WholeCarrier.narrowest(range, mayPack);
        if (type instanceof Codec.Bool) return CatalogCodec.plain(CodecKind.BOOL);
        if (type instanceof Codec.Ref) return CatalogCodec.plain(CodecKind.ENTITY_REF);
        return CatalogCodec.plain(type instanceof Codec.Tick ? CodecKind.U32 : CodecKind.I32);
    }

    private static @Nullable CatalogCodec tuned(Tuning tuning) {
        if (tuning.codec() == Catalog.Codec.AUTO) return null;
        CodecKind kind = CodecKind.valueOf(tuning.codec().name());
        boolean isSized = kind == CodecKind.UNORM || kind == CodecKind.SNORM || kind == CodecKind.ANGLE;
        return isSized
                ? CatalogCodec.sized(kind, tuning.bits() == 0 ? DEFAULT_BITS : tuning.bits())
                : CatalogCodec.plain(kind);
    }

    /** An enum goes by its simple name, unless another has taken that. Types and fields come here in the order of their names. */
    private String nameOf(Class<?> type) {
        boolean isFirst = enumsByName.computeIfAbsent(type.getSimpleName(), name -> type) == type;
        return isFirst ? type.getSimpleName() : type.getName();
    }
}
