package dev.tickwire.internal.catalog;

import static java.util.Objects.requireNonNull;

import dev.tickwire.Catalog;
import dev.tickwire.Sync;
import dev.tickwire.internal.model.BytesMapping;
import dev.tickwire.internal.model.FieldModel;
import dev.tickwire.internal.model.ListMapping;
import dev.tickwire.internal.model.Mapping;
import dev.tickwire.internal.model.RecordMapping;
import dev.tickwire.internal.model.RefMapping;
import dev.tickwire.internal.model.ScalarMapping;
import dev.tickwire.internal.model.Tuning;
import dev.tickwire.internal.model.VectorMapping;
import dev.tickwire.internal.wire.Codec;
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
        Carrier carrier =
                mapping instanceof ListMapping list ? list(field, list, allowsLists) : leaf(field, mapping, true);
        return new Layout.Member(name, path, field.role(), carrier, List.of());
    }

    private Carrier list(FieldModel field, ListMapping list, boolean allowsLists) {
        Mapping item = list.item();
        boolean isNumbers = item instanceof VectorMapping
                || item instanceof RefMapping
                || (item instanceof ScalarMapping
                        && !(item.codec() instanceof Codec.Bool || item.codec() instanceof Codec.Choice));
        if (allowsLists && isNumbers && list.maxItems() <= ListCarrier.MAX_ITEMS) {
            return new ListCarrier(leaf(field, item, false), list.maxItems());
        }
        Layout.Member only = member(Hints.Items.NAME, Hints.Items.NAME, field, item, true);
        return new BlobCarrier(new Layout(List.of(only)), list.maxItems());
    }

    private Carrier leaf(FieldModel field, Mapping mapping, boolean mayPack) {
        if (mapping instanceof VectorMapping vector) return new VectorCarrier(vector);
        Codec type = mapping.codec();
        CatalogCodec tuned = tuned(field.tuning());
        if (mapping instanceof BytesMapping bytes) {
            CodecKind usual = bytes.isText() ? CodecKind.STR : CodecKind.BLOB;
            return new BytesCarrier(tuned == null ? usual : tuned.kind(), bytes.maxBytes());
        }
        if (type instanceof Codec.RangedNumber range) {
            return new NumberCarrier(
                    range, field.role() == Sync.Role.ANGLE, tuned == null ? NumberCarrier.stepped(range, 1) : tuned);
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
