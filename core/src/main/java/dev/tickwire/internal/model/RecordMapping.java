package dev.tickwire.internal.model;

import static java.util.Objects.requireNonNull;

import dev.tickwire.internal.wire.Codec;
import java.lang.reflect.Constructor;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A record: a value inside a field, an event, a command's params or the join fields. */
public final class RecordMapping implements Mapping {
    private final Constructor<?> constructor;
    private final List<FieldModel> declaredOrder;
    private final List<FieldModel> schemaOrder;

    RecordMapping(Constructor<?> constructor, List<FieldModel> components) {
        this.constructor = constructor;
        this.declaredOrder = components;
        this.schemaOrder = components.stream().sorted(FieldModel.BY_NAME).toList();
    }

    /** Returns the fields of two records as one list, which describes a message and is never bound. */
    RecordMapping followedBy(RecordMapping other) {
        return new RecordMapping(
                constructor,
                Stream.concat(declaredOrder.stream(), other.declaredOrder.stream())
                        .toList());
    }

    /** Returns the components in schema order. */
    public List<FieldModel> fields() {
        return schemaOrder;
    }

    @Override
    public Codec.RecordOf codec() {
        return new Codec.RecordOf(
                FieldModel.describe(schemaOrder),
                constructor.getDeclaringClass().getSimpleName());
    }

    @Override
    public void flatten(@Nullable Object value, Ids ids, Ints words) {
        for (FieldModel field : schemaOrder)
            field.mapping().flatten(value == null ? null : field.get(value), ids, words);
    }

    @Override
    public Record bind(Object plain, Sender sender) {
        Map<?, ?> values = (Map<?, ?>) plain;
        Object[] arguments = new Object[declaredOrder.size()];
        for (int i = 0; i < arguments.length; i++) {
            FieldModel field = declaredOrder.get(i);
            arguments[i] = field.mapping().bind(requireNonNull(values.get(field.name())), sender);
        }
        try {
            return (Record) constructor.newInstance(arguments);
        } catch (ReflectiveOperationException e) {
            throw Reflection.unwrap(e);
        }
    }
}
