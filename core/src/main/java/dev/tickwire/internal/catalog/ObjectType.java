package dev.tickwire.internal.catalog;

import dev.tickwire.Sync;
import dev.tickwire.internal.model.FieldModel;
import dev.tickwire.internal.model.GameModel;
import dev.tickwire.internal.model.ObjectModel;
import dev.tickwire.internal.replication.Face;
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

    /** Whether its changes can differ from session to session, so that each must encode them for itself. */
    final boolean isPersonal;

    private final ObjectSection onEnter;
    private final boolean isInstance;

    ObjectType(ObjectModel model, GameModel game, Layouts layouts) {
        this.model = model;
        isInstance = model.name().equals(Schema.INSTANCE);
        ObjectModel.Position position = model.position();
        placement = position == null
                ? null
                : new Placement(position, game.settings().tickRate());
        boolean refers = model.fields().subList(0, model.publicCount()).stream()
                .anyMatch(field -> !isOwnId(field) && field.codec().contains(Codec.Ref.class));
        isPersonal = model.hides()
                || model.guarded().length > 0
                || (refers && game.types().anyHides());

        Map<Boolean, List<FieldModel>> isOnce = model.fields().subList(0, model.publicCount()).stream()
                .filter(field -> !field.isAxis() && !field.equals(FieldModel.EPOCH) && !isOwnId(field))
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

    /** A reference is its target's netId, so the target needs no field for its id. */
    private boolean isOwnId(FieldModel field) {
        return model.isReferable() && field.name().equals(ObjectModel.ID);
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
    void writeFields(Pen pen, Face face, long instanceId) {
        if (isInstance) pen.words.add((int) instanceId);
        onEnter.write(pen, face);
        groups.write(pen, face, groups.all());
    }
}
