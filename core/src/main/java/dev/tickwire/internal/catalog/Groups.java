package dev.tickwire.internal.catalog;

import static java.util.Objects.requireNonNull;

import dev.tickwire.internal.model.FieldModel;
import dev.tickwire.internal.model.ObjectModel;
import dev.tickwire.internal.model.Tuning;
import dev.tickwire.internal.replication.Face;
import dev.tickwire.internal.wire.catalog.CatalogField;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** One audience's changing fields, in up to eight groups. A group's place is its bit in a mask. */
final class Groups {
    private final List<String> names;
    private final ObjectSection[] sections;

    /** The indices of the fields in their object, and each one's group as a mask. */
    private final int[] fields;

    private final int[] masks;

    Groups(ObjectModel model, List<FieldModel> changing, Layouts layouts) {
        Map<String, List<FieldModel>> byName = assign(changing, layouts);
        names = List.copyOf(byName.keySet());
        sections = byName.values().stream()
                .map(group -> new ObjectSection(model, group, layouts))
                .toArray(ObjectSection[]::new);
        fields = byName.values().stream()
                .flatMap(List::stream)
                .mapToInt(model.fields()::indexOf)
                .toArray();
        masks = IntStream.range(0, names.size())
                .flatMap(group ->
                        requireNonNull(byName.get(names.get(group))).stream().mapToInt(field -> 1 << group))
                .toArray();
    }

    /** A field that names no group gets one of its own name. While there are too many, the two smallest of those are joined. */
    private static Map<String, List<FieldModel>> assign(List<FieldModel> changing, Layouts layouts) {
        Map<String, List<FieldModel>> byName = new TreeMap<>();
        List<List<FieldModel>> free = new ArrayList<>();
        for (FieldModel field : changing) {
            if (field.tuning().group().isEmpty()) free.add(new ArrayList<>(List.of(field)));
            else
                byName.computeIfAbsent(field.tuning().group(), name -> new ArrayList<>())
                        .add(field);
        }
        Map<String, Double> sizes = new HashMap<>();
        for (FieldModel field : changing)
            sizes.put(field.name(), layouts.ofState(List.of(field)).maxBytes());
        while (byName.size() + free.size() > Tuning.MAX_GROUPS) {
            free.sort(Comparator.comparingDouble(group -> group.stream()
                    .mapToDouble(field -> sizes.getOrDefault(field.name(), 0.0))
                    .sum()));
            free.get(0).addAll(free.remove(1));
        }
        for (List<FieldModel> group : free)
            byName.computeIfAbsent(group.get(0).name(), name -> new ArrayList<>())
                    .addAll(group);
        return byName;
    }

    Map<String, List<CatalogField>> describe() {
        Map<String, List<CatalogField>> byName = new HashMap<>();
        for (int i = 0; i < sections.length; i++) byName.put(names.get(i), sections[i].describe());
        return byName;
    }

    double maxBytes() {
        return Stream.of(sections).mapToDouble(ObjectSection::maxBytes).sum();
    }

    int all() {
        return (1 << sections.length) - 1;
    }

    int changedSince(Face face, long send) {
        int mask = 0;
        for (int i = 0; i < fields.length; i++) mask |= masks[i] & face.changedMask(fields[i], send);
        return mask;
    }

    void write(Pen pen, Face face, int mask) {
        for (int left = mask; left != 0; left &= left - 1)
            sections[Integer.numberOfTrailingZeros(left)].write(pen, face);
    }
}
