package dev.tickwire.internal.catalog;

import static java.util.Objects.requireNonNull;

import dev.tickwire.Sync;
import dev.tickwire.internal.wire.ProtocolException;
import dev.tickwire.internal.wire.catalog.CatalogField;
import dev.tickwire.internal.wire.catalog.Section;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Some of a game's fields as one section, in which each record is spread into fields named {@code outer.inner}. */
final class Layout {
    private final List<Member> members;

    /** The carriers in the order of their words, and the index among them of each of the section's fields. */
    private final Carrier[] carriers;

    private final int[] wireOrder;
    private final boolean isInWireOrder;
    private final Section section;

    /** A field that has a carrier, or a record that has members. */
    record Member(
            String name,
            String path,
            Sync.Role role,
            @Nullable Carrier carrier,
            List<Member> members) {
        CatalogField describe() {
            CatalogField field = requireNonNull(carrier).describe(path);
            String smoothing = switch (role) {
                case VX, VY, VZ, SINCE -> role.name().toLowerCase(Locale.ROOT);
                default -> field.smoothing();
            };
            return new CatalogField(path, field.codec(), field.enumeration(), smoothing, field.hints());
        }

        Stream<Member> leaves() {
            return carrier != null ? Stream.of(this) : members.stream().flatMap(Member::leaves);
        }
    }

    Layout(List<Member> members) {
        this.members = members;
        List<Member> leaves = members.stream().flatMap(Member::leaves).toList();
        List<CatalogField> fields = leaves.stream().map(Member::describe).toList();
        carriers = leaves.stream().map(Member::carrier).toArray(Carrier[]::new);
        section = Section.of(fields);
        wireOrder = section.fields().stream().mapToInt(fields::indexOf).toArray();
        isInWireOrder = section.fields().equals(fields);
    }

    Section section() {
        return section;
    }

    double maxBytes() {
        return Stream.of(carriers).mapToDouble(Carrier::maxBytes).sum();
    }

    int skip(int[] words, int at) {
        int next = at;
        for (Carrier carrier : carriers) next = carrier.skip(words, next);
        return next;
    }

    /** Writes the section from the members' words, which begin at an index, and returns the index after them. */
    int write(Pen pen, int[] words, int at) {
        int next = at;
        pen.out.endPack();
        if (isInWireOrder) {
            for (Carrier carrier : carriers) next = carrier.write(pen, words, next);
        } else {
            int base = pen.offsets.size();
            for (Carrier carrier : carriers) {
                pen.offsets.add(next);
                next = carrier.skip(words, next);
            }
            for (int index : wireOrder) carriers[index].write(pen, words, pen.offsets.get(base + index));
            pen.offsets.resize(base);
        }
        pen.out.endPack();
        return next;
    }

    /** Makes a command's params from its section's values. */
    Map<String, Object> readParams(Map<String, Object> flat, Reading reading) {
        Map<String, Object> params = new HashMap<>();
        for (Member member : members) {
            reading.begin(member.name);
            try {
                params.put(member.name, read(member, flat, reading));
            } catch (ProtocolException e) {
                throw e.in(member.name);
            }
        }
        return params;
    }

    /** Makes a list's item, which is the only member. */
    Object readItem(Map<String, Object> flat, Reading reading) {
        return read(members.get(0), flat, reading);
    }

    private static Object read(Member member, Map<String, Object> flat, Reading reading) {
        if (member.carrier != null) return member.carrier.read(requireNonNull(flat.get(member.path)), reading);
        Map<String, Object> record = new HashMap<>();
        for (Member inner : member.members) record.put(inner.name, read(inner, flat, reading));
        return record;
    }
}
