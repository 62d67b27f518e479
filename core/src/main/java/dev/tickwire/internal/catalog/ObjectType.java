package dev.tickwire.internal.catalog;

import dev.tickwire.Sync;
import dev.tickwire.internal.model.FieldModel;
import dev.tickwire.internal.model.ObjectModel;
import dev.tickwire.internal.replication.Replica;
import dev.tickwire.internal.wire.Codec;
import dev.tickwire.internal.wire.Schema;
import dev.tickwire.internal.wire.catalog.CatalogBuilder;
import dev.tickwire.internal.wire.catalog.CatalogCodec;
import dev.tickwire.internal.wire.catalog.CodecKind;
import dev.tickwire.internal.wire.catalog.Hints;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The instance, the player or an entity type, as an archetype. */
final class ObjectType {
    private static final Layout.Member INSTANCE_ID = new Layout.Member(
            "",
            Hints.INSTANCE_ID,
            Sync.Role.PLAIN,
            new WholeCarrier(new Codec.Int32(), CatalogCodec.plain(CodecKind.U32), null),
            List.of());

    /** Enough for a netId, a mask and the largest segment. */
    private static final int OVERHEAD_BYTES = 40;

    final ObjectModel model;
    final @Nullable Placement placement;
    final Groups groups;
    final Groups ownerGroups;
    private final ObjectSection onEnter;
    private final boolean isInstance;

    ObjectType(ObjectModel model, int tickRate, Layouts layouts) {
        this.model = model;
        isInstance = model.name().equals(Schema.INSTANCE);
        ObjectModel.Position position = model.position();
        placement = position == null ? null : new Placement(position, tickRate);

        // A reference is its target's netId, so the target needs no field for its id.
        Map<Boolean, List<FieldModel>> isOnce = model.fields().subList(0, model.publicCount()).stream()
                .filter(field -> !field.isAxis()
                        && !field.equals(FieldModel.EPOCH)
                        && !(model.isReferable() && field.name().equals(ObjectModel.ID)))
                .collect(Collectors.partitioningBy(
                        field -> field.once() && field.tuning().group().isEmpty()));
        List<FieldModel> once = isOnce.getOrDefault(true, List.of());
        List<Layout.Member> members = new ArrayList<>(isInstance ? List.of(INSTANCE_ID) : List.of());
        members.addAll(layouts.members(once, "", false));
        onEnter = new ObjectSection(model, once, new Layout(members));
        groups = new Groups(model, isOnce.getOrDefault(false, List.of()), layouts);
        ownerGroups = new Groups(
                model,
                model.fields().subList(model.publicCount(), model.fields().size()),
                layouts);
    }

    void declare(CatalogBuilder catalog) {
        catalog.archetype(
                model.name(),
                placement == null ? null : placement.position,
                onEnter.describe(),
                groups.describe(),
                ownerGroups.describe());
    }

    double maxBytes() {
        return OVERHEAD_BYTES + onEnter.maxBytes() + groups.maxBytes() + ownerGroups.maxBytes();
    }

    /** Writes what follows the position in an enter. */
    void writeFields(Pen pen, Replica replica, long instanceId) {
        if (isInstance) pen.words.add((int) instanceId);
        onEnter.write(pen, replica);
        groups.write(pen, replica, groups.all());
    }
}
