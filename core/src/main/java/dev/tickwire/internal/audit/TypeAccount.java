package dev.tickwire.internal.audit;

import dev.tickwire.internal.model.FieldModel;
import dev.tickwire.internal.wire.Codec;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What the fields of one type of object or event have cost, and held. */
public final class TypeAccount {
    final String name;

    private final boolean isEvent;
    private final List<FieldModel> fields;
    private final Map<String, Integer> indices = new HashMap<>();
    private final double[] bits;
    private final List<Survey> surveys;

    public record Report(String name, boolean isEvent, double bytes, List<FieldReport> fields) {}

    /** A field's cost, with its width when it is sent whole, if that is fixed. */
    public record FieldReport(
            String name, double bytes, @Nullable Integer bits, List<RangeUse.Report> ranges) {}

    TypeAccount(String name, boolean isEvent, List<FieldModel> fields) {
        this.name = name;
        this.isEvent = isEvent;
        this.fields = fields;
        bits = new double[fields.size()];
        surveys = fields.stream().map(Survey::new).toList();
        for (int i = 0; i < fields.size(); i++) indices.put(fields.get(i).name(), i);
    }

    void charge(int field, double more) {
        bits[field] += more;
    }

    void charge(String path, double more) {
        int dot = path.indexOf('.');
        Integer field = indices.get(dot < 0 ? path : path.substring(0, dot));
        if (field != null) bits[field] += more;
    }

    void survey(Object source) {
        for (int i = 0; i < surveys.size(); i++) surveys.get(i).take(source);
    }

    Report report() {
        List<FieldReport> reports = IntStream.range(0, bits.length)
                .mapToObj(i -> new FieldReport(
                        fields.get(i).name(),
                        bits[i] / Byte.SIZE,
                        fields.get(i).codec() instanceof Codec.Scalar scalar ? scalar.widthBits() : null,
                        surveys.get(i).report()))
                .toList();
        return new Report(name, isEvent, DoubleStream.of(bits).sum() / Byte.SIZE, reports);
    }
}
