package dev.tickwire.internal.wire.catalog;

import static java.util.Objects.requireNonNull;

import dev.tickwire.internal.wire.ProtocolException;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Fields that travel together, in wire order: the pack, then the rest. Values are as in {@link Values}, except that an
 * enum's is its name if it has one. To write a section from codes, write each in turn and then end the pack.
 */
public record Section(List<CatalogField> fields) {
    static final Comparator<CatalogField> WIRE_ORDER = Comparator.comparing(
                    (CatalogField field) -> !field.codec().kind().isPacked())
            .thenComparing(CatalogField::name);

    /** Puts fields in wire order. */
    public static Section of(List<CatalogField> fields) {
        return new Section(fields.stream().sorted(WIRE_ORDER).toList());
    }

    /** Reads the values by name, passing over each field of an unknown codec. */
    public Map<String, Object> read(ByteReader in, long frameTick) {
        return read(in, frameTick, "", null);
    }

    Map<String, Object> read(ByteReader in, long frameTick, String type, @Nullable FieldMeter meter) {
        Map<String, Object> values = new LinkedHashMap<>();
        for (CatalogField field : fields) {
            long bitsBefore = in.positionBits();
            try {
                if (field.codec().kind() == CodecKind.UNKNOWN)
                    in.skip(field.codec().fixedBytes());
                else values.put(field.name(), named(field, Values.read(field.codec(), in, frameTick)));
            } catch (ProtocolException e) {
                throw e.in(field.name());
            }
            if (meter != null) meter.charge(type, field.name(), (double) (in.positionBits() - bitsBefore));
        }
        in.endPack();
        return values;
    }

    /**
     * Writes this section's fields from a map that may hold others. One of an unknown codec is zeros unless given.
     *
     * @throws IllegalArgumentException naming a field that is missing or doesn't fit
     */
    public void write(ByteWriter out, Map<String, ?> values) {
        for (CatalogField field : fields) {
            Object value = values.get(field.name());
            if (value == null && field.codec().kind() == CodecKind.UNKNOWN)
                value = new byte[field.codec().fixedBytes()];
            if (value == null) throw new IllegalArgumentException(field.name() + " is missing");
            try {
                Values.write(field.codec(), out, numbered(field, value));
            } catch (IllegalArgumentException e) {
                throw new IllegalArgumentException(field.name() + ": " + e.getMessage(), e);
            }
        }
        out.endPack();
    }

    /** Throws unless every enum among some values that were read has a name, as those from a client must. */
    public void requireNames(Map<String, Object> values) {
        for (CatalogField field : fields) {
            if (field.enumeration() != null && values.get(field.name()) instanceof Long nameless) {
                throw ProtocolException.malformed("%s: %s has no value %d"
                        .formatted(field.name(), field.enumeration().name(), nameless));
            }
        }
    }

    private static Object named(CatalogField field, Object value) {
        CatalogField.Enumeration names = field.enumeration();
        boolean hasName = names != null && (Long) value < names.values().size();
        return hasName ? requireNonNull(names).values().get(((Long) value).intValue()) : value;
    }

    private static Object numbered(CatalogField field, Object value) {
        CatalogField.Enumeration names = field.enumeration();
        if (names == null) return value;
        int index = value instanceof Number number
                ? number.intValue()
                : names.values().indexOf(value);
        if (index < 0 || index >= names.values().size()) {
            throw new IllegalArgumentException("%.40s is not one of %s".formatted(value, names.values()));
        }
        return value instanceof Number ? value : index;
    }
}
