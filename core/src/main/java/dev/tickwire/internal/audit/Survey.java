package dev.tickwire.internal.audit;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tickwire.Sync;
import dev.tickwire.internal.model.BytesMapping;
import dev.tickwire.internal.model.FieldModel;
import dev.tickwire.internal.model.ListMapping;
import dev.tickwire.internal.model.MapMapping;
import dev.tickwire.internal.model.Mapping;
import dev.tickwire.internal.model.NullableMapping;
import dev.tickwire.internal.model.RecordMapping;
import dev.tickwire.internal.model.ScalarMapping;
import dev.tickwire.internal.model.VectorMapping;
import dev.tickwire.internal.wire.Codec;
import dev.tickwire.math.Vec2;
import dev.tickwire.math.Vec3;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads one field as the game has it, before any clamping, and notes each number and length within it. */
final class Survey {
    private static final Probe NOTHING = value -> {};

    private final FieldModel field;
    private final List<RangeUse> uses = new ArrayList<>();
    private final Probe probe;

    private interface Probe {
        void take(Object value);

        default void takeIfAny(@Nullable Object value) {
            if (value != null) take(value);
        }
    }

    Survey(FieldModel field) {
        this.field = field;
        // The epoch's value is the library's, and is not in the object.
        probe = field.equals(FieldModel.EPOCH) ? NOTHING : probe(field.name(), field);
    }

    void take(Object owner) {
        if (!uses.isEmpty()) probe.takeIfAny(field.get(owner));
    }

    List<RangeUse.Report> report() {
        return uses.stream().map(RangeUse::report).toList();
    }

    private Probe probe(String path, FieldModel model) {
        return probe(path, model.mapping(), model.role() == Sync.Role.ANGLE);
    }

    private Probe probe(String path, Mapping mapping, boolean wraps) {
        if (mapping instanceof ScalarMapping scalar) return ofNumber(path, scalar.codec(), wraps);
        if (mapping instanceof NullableMapping nullable) return probe(path, nullable.item(), wraps);
        if (mapping instanceof BytesMapping bytes) return ofBytes(path, bytes);
        if (mapping instanceof ListMapping list) return ofList(path, list, wraps);
        if (mapping instanceof MapMapping map) return ofMap(path, map);
        if (mapping instanceof RecordMapping record) return ofRecord(path, record);
        return mapping instanceof VectorMapping vector && !vector.isRotation() ? ofVector(path, vector) : NOTHING;
    }

    private Probe ofNumber(String path, Codec.Scalar codec, boolean wraps) {
        RangeUse use;
        if (codec instanceof Codec.RangedNumber range) {
            RangeUse.Span declared = new RangeUse.Span(range.min(), range.max());
            use = add(path, wraps ? "angle" : "value", declared, wraps ? Double.POSITIVE_INFINITY : range.step() / 2);
        } else if (codec instanceof Codec.RangedInt range) {
            use = add(path, "value", new RangeUse.Span(range.min(), range.max()), 0);
        } else if (codec instanceof Codec.Int32 || codec instanceof Codec.Float32) {
            use = add(path, "value", null, 0);
        } else {
            return NOTHING;
        }
        return value -> use.note(((Number) value).doubleValue());
    }

    private Probe ofBytes(String path, BytesMapping mapping) {
        RangeUse use = add(path, "bytes", new RangeUse.Span(0, mapping.maxBytes()), 0);
        return value -> use.note(value instanceof String text ? text.getBytes(UTF_8).length : ((byte[]) value).length);
    }

    private Probe ofList(String path, ListMapping mapping, boolean wraps) {
        RangeUse length = add(path, "items", new RangeUse.Span(0, mapping.maxItems()), 0);
        Probe item = probe(path + "[]", mapping.item(), wraps);
        return value -> {
            List<?> items = (List<?>) value;
            length.note(items.size());
            items.stream().limit(mapping.maxItems()).forEach(item::takeIfAny);
        };
    }

    private Probe ofMap(String path, MapMapping mapping) {
        RangeUse length = add(path, "items", new RangeUse.Span(0, mapping.maxItems()), 0);
        Probe key = probe(path + "[].key", mapping.key(), false);
        Probe item = probe(path + "[].value", mapping.value(), mapping.wraps());
        return value -> {
            Map<?, ?> entries = (Map<?, ?>) value;
            length.note(entries.size());
            entries.keySet().forEach(key::takeIfAny);
            entries.values().forEach(item::takeIfAny);
        };
    }

    private Probe ofRecord(String path, RecordMapping mapping) {
        List<FieldModel> parts = mapping.fields();
        List<Probe> probes = parts.stream()
                .map(part -> probe(path + "." + part.name(), part))
                .toList();
        return value -> {
            for (int i = 0; i < parts.size(); i++)
                probes.get(i).takeIfAny(parts.get(i).get(value));
        };
    }

    private Probe ofVector(String path, VectorMapping mapping) {
        List<Probe> axes = mapping.names().stream()
                .map(axis -> ofNumber(path + "." + axis, mapping.range(), false))
                .toList();
        return value -> {
            List<Double> parts = value instanceof Vec3 vector
                    ? List.of(vector.x(), vector.y(), vector.z())
                    : List.of(((Vec2) value).x(), ((Vec2) value).y());
            for (int i = 0; i < parts.size(); i++) axes.get(i).take(parts.get(i));
        };
    }

    private RangeUse add(String path, String of, RangeUse.@Nullable Span declared, double slack) {
        RangeUse use = new RangeUse(path, of, declared, slack);
        uses.add(use);
        return use;
    }
}
