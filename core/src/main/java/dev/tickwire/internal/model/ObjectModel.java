package dev.tickwire.internal.model;

import dev.tickwire.Player;
import dev.tickwire.Sync;
import dev.tickwire.internal.wire.Codec;
import dev.tickwire.internal.wire.Field;
import dev.tickwire.internal.wire.Schema;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The instance, the player or an entity type, with its fields in schema order: the public ones, then the owner's. */
public final class ObjectModel {
    /** The {@link #typeIndex} of the instance and of the player, which are not among the schema's entities. */
    public static final int NO_INDEX = -1;

    /** The name of the field in which an object that can be referred to has its own id. */
    public static final String ID = "id";

    private final Class<?> type;
    private final int typeIndex;
    private final List<FieldModel> fields;
    private final int publicCount;
    private final boolean referable;
    private final int[] scalars;
    private final int[] composites;
    private final Sampler sampler;
    private final @Nullable Position position;
    private final int epochField;
    private final int[] guarded;
    private final boolean hides;
    private final boolean hasExtent;
    private final boolean hasImportance;
    private final int[] referring;

    /** The fields that place an object. With a formula, the axes are only where it starts. */
    public record Position(
            Axis x, Axis y, @Nullable Axis z, @Nullable Formula formula) {
        public double x(Object object, long tick) {
            return formula == null ? x.read(object) : formula.at(object, 0, tick);
        }

        public double y(Object object, long tick) {
            return formula == null ? y.read(object) : formula.at(object, 1, tick);
        }

        public double z(Object object, long tick) {
            if (z == null) return 0;
            return formula == null ? z.read(object) : formula.at(object, 2, tick);
        }

        public List<Axis> axes() {
            return z == null ? List.of(x, y) : List.of(x, y, z);
        }
    }

    ObjectModel(
            Class<?> type,
            int typeIndex,
            List<FieldModel> everyones,
            List<FieldModel> guarded,
            List<FieldModel> owners,
            boolean referable,
            int tickRate) {
        this.type = type;
        this.typeIndex = typeIndex;
        this.fields = List.copyOf(Stream.of(everyones, owners)
                .flatMap(group -> group.stream().sorted(FieldModel.BY_NAME))
                .toList());
        this.publicCount = everyones.size();
        this.referable = referable;
        this.scalars = IntStream.range(0, fields.size()).filter(this::isScalar).toArray();
        this.composites = IntStream.range(0, fields.size())
                .filter(index -> !isScalar(index))
                .toArray();
        this.sampler = new Sampler(fields);
        Axis x = axis(Sync.Role.X);
        Axis y = axis(Sync.Role.Y);
        this.position = x == null || y == null ? null : new Position(x, y, axis(Sync.Role.Z), formula(tickRate));
        this.epochField = fields.indexOf(FieldModel.EPOCH);
        this.guarded = guarded.stream().mapToInt(fields::indexOf).sorted().toArray();
        this.hides = Question.VISIBLE_TO.isAnsweredBy(type);
        this.hasExtent = Question.EXTENT.isAnsweredBy(type);
        this.hasImportance = Question.IMPORTANCE.isAnsweredBy(type);
        this.referring = IntStream.range(0, publicCount)
                .filter(index -> fields.get(index).codec().contains(Codec.Ref.class))
                .toArray();
    }

    private @Nullable Formula formula(int tickRate) {
        Axis since = axis(Sync.Role.SINCE);
        return since == null ? null : new Formula(axes(Axis.ROLES), axes(Formula.ROLES.subList(0, 3)), since, tickRate);
    }

    private List<Axis> axes(List<Sync.Role> roles) {
        return roles.stream().map(this::axis).filter(Objects::nonNull).toList();
    }

    private @Nullable Axis axis(Sync.Role role) {
        int index = fields.stream().map(FieldModel::role).toList().indexOf(role);
        return index < 0 ? null : Axis.of(fields.get(index), index);
    }

    /** Returns the name by which clients know the type. */
    public String name() {
        if (typeIndex != NO_INDEX) return type.getSimpleName();
        return Player.class.isAssignableFrom(type) ? Schema.PLAYER : Schema.INSTANCE;
    }

    public Class<?> type() {
        return type;
    }

    public int typeIndex() {
        return typeIndex;
    }

    public List<FieldModel> fields() {
        return fields;
    }

    public int publicCount() {
        return publicCount;
    }

    /** Tells whether some field can refer to this type, so that its objects need ids. */
    public boolean isReferable() {
        return referable;
    }

    /** Returns the indices of the fields that the {@link #sampler} reads. Don't change the array. */
    public int[] scalars() {
        return scalars;
    }

    /** Returns the indices of the other fields, which are flattened to words. Don't change the array. */
    public int[] composites() {
        return composites;
    }

    public Sampler sampler() {
        return sampler;
    }

    public @Nullable Position position() {
        return position;
    }

    /** Tells whether it has a position whose x and y both have a range. */
    public boolean isBounded() {
        return position != null && position.x().isRanged() && position.y().isRanged();
    }

    /** Returns the index of {@link FieldModel#EPOCH}, or -1 for a type that can't jump. */
    public int epochField() {
        return epochField;
    }

    /** Returns the indices, ascending, of the public fields that are zero for a viewer it doesn't trust. Don't change the array. */
    public int[] guarded() {
        return guarded;
    }

    /** Tells whether its objects are asked whom they are visible to. */
    public boolean hides() {
        return hides;
    }

    public boolean hasExtent() {
        return hasExtent;
    }

    public boolean hasImportance() {
        return hasImportance;
    }

    /** Returns the indices of the public fields that hold references. Don't change the array. */
    public int[] referring() {
        return referring;
    }

    /** Tells whether some viewers may be sent more of it than others. */
    public boolean hasSecrets() {
        return hides || guarded.length > 0 || publicCount < fields.size();
    }

    private boolean isScalar(int field) {
        return fields.get(field).codec() instanceof Codec.Scalar;
    }

    List<Field> describePublic() {
        List<Field> described = new ArrayList<>(FieldModel.describe(fields.subList(0, publicCount)));
        for (int index : guarded) {
            Field field = described.get(index);
            described.set(index, new Field(field.name(), field.codec(), field.hint(), true));
        }
        return List.copyOf(described);
    }

    List<Field> describeOwners() {
        return FieldModel.describe(fields.subList(publicCount, fields.size()));
    }
}
