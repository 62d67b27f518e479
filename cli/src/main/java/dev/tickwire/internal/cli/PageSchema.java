package dev.tickwire.internal.cli;

import dev.tickwire.internal.client.LibraryEvents;
import dev.tickwire.internal.wire.Field;
import dev.tickwire.internal.wire.Schema;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** A schema as a page sees it: without the fields, events and params that the client deals with itself. */
final class PageSchema {
    private static final Set<String> RENDER_TIME = Set.of(Schema.RENDER_TICK, Schema.RENDER_PART);

    private PageSchema() {}

    static Schema of(Schema schema) {
        return new Schema(
                schema.game(),
                schema.tickRate(),
                schema.sendRate(),
                schema.holdTicks(),
                schema.join(),
                withoutEpoch(schema.instance()),
                withoutEpoch(schema.player()),
                schema.owner(),
                schema.entities().stream()
                        .filter(type -> !isHidden(type))
                        .map(type -> new Schema.EntityType(type.name(), type.event(), withoutEpoch(type.fields())))
                        .toList(),
                schema.commands().stream()
                        .map(command -> new Schema.CommandType(
                                command.name(), without(command.fields(), PageSchema::isRenderTime)))
                        .toList());
    }

    static boolean isHidden(Schema.EntityType type) {
        return type.event() && LibraryEvents.isHidden(type.name());
    }

    static boolean isRenderTime(Field param) {
        return RENDER_TIME.contains(param.name());
    }

    private static List<Field> withoutEpoch(List<Field> fields) {
        return without(fields, field -> Field.EPOCH.equals(field.hint()));
    }

    private static List<Field> without(List<Field> fields, Predicate<Field> hidden) {
        return fields.stream().filter(hidden.negate()).toList();
    }
}
