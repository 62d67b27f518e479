package dev.tickwire.internal.cli;

import dev.tickwire.internal.cli.Change.Effect;
import dev.tickwire.internal.cli.FieldDiff.Flow;
import dev.tickwire.internal.wire.Field;
import dev.tickwire.internal.wire.Schema;
import dev.tickwire.internal.wire.packed.SchemaHash;
import java.util.ArrayList;
import java.util.List;

/**
 * Finds what has changed between two versions of a game. On the packed wire an old client has the old schema built in. On
 * the catalog wire it is sent the new catalog, and what is old is its code: the names and types that it reads and sends.
 */
final class SchemaDiff {
    private final List<Change> changes = new ArrayList<>();
    private final FieldDiff state = new FieldDiff(Flow.STATE, changes::add);

    private SchemaDiff() {}

    static List<Change> between(GameSource older, GameSource newer) {
        SchemaDiff diff = new SchemaDiff();
        diff.compare(older.schema(), newer.schema());
        if (older.catalog() != null && newer.catalog() != null) {
            diff.compareKinds(older.catalog().sessionKinds(), newer.catalog().sessionKinds());
        }
        // A server sorts a schema, but a file may have been edited. The hash has the last word.
        if (SchemaHash.of(older.schema()) != SchemaHash.of(newer.schema())
                && diff.changes.stream().noneMatch(change -> change.packed().equals(Effect.NEW_HASH))) {
            diff.changes.add(new Change("the schema", "is in another order", Effect.NEW_HASH, Effect.NONE));
        }
        return diff.changes;
    }

    private void compare(Schema older, Schema newer) {
        Effect notFound = Effect.breaks("an old client asks for a game that isn't there, and is closed with 4900");
        compareSetting("the game's name", older.game(), newer.game(), notFound, notFound);
        compareSetting("tickRate", older.tickRate(), newer.tickRate(), Effect.NEW_HASH, Effect.NONE);
        compareSetting("sendRate", older.sendRate(), newer.sendRate(), Effect.NEW_HASH, Effect.NONE);
        compareSetting("holdTicks", older.holdTicks(), newer.holdTicks(), Effect.NONE, Effect.NONE);
        new FieldDiff(Flow.JOIN, changes::add).compare("join", older.join(), newer.join());
        state.compare(Schema.INSTANCE, older.instance(), newer.instance());
        comparePlayers(older, newer);
        compareEntities(older.entities(), newer.entities());
        compareCommands(older.commands(), newer.commands());
    }

    private void compareSetting(String name, Object older, Object newer, Effect packed, Effect catalog) {
        if (!older.equals(newer))
            changes.add(new Change(name, "was " + older + ", and is now " + newer, packed, catalog));
    }

    /** The owner's fields are the player's to a client, so one may move between the two tables. */
    private void comparePlayers(Schema older, Schema newer) {
        state.compare(Schema.PLAYER, older.ownPlayer(), newer.ownPlayer());
        for (Field field : older.player()) {
            if (!has(newer.owner(), field)) continue;
            Effect hidden = Effect.breaks("code that reads it from other players fails");
            changes.add(new Change("player." + field.name(), "is now the owner's alone", Effect.NEW_HASH, hidden));
        }
        for (Field field : older.owner()) {
            if (has(newer.player(), field))
                changes.add(new Change("player." + field.name(), "is now public", Effect.NEW_HASH, Effect.NONE));
        }
    }

    private void compareEntities(List<Schema.EntityType> older, List<Schema.EntityType> newer) {
        FieldDiff.pair(older, newer, SchemaDiff::label, (label, was, now) -> {
            if (was != null && now != null) state.compare(was.name(), was.fields(), now.fields());
            else if (was == null) changes.add(new Change(label, "is new", Effect.NEW_HASH, Effect.NONE));
            else
                changes.add(new Change(
                        label,
                        "is gone",
                        Effect.NEW_HASH,
                        PageSchema.isHidden(was) ? Effect.NONE : Effect.breaks("code that asks for it fails")));
        });
    }

    private void compareCommands(List<Schema.CommandType> older, List<Schema.CommandType> newer) {
        FieldDiff params = new FieldDiff(Flow.COMMAND, changes::add);
        FieldDiff.pair(older, newer, command -> "command " + command.name(), (label, was, now) -> {
            if (was != null && now != null) params.compare(was.name(), was.fields(), now.fields());
            else if (was == null) changes.add(new Change(label, "is new", Effect.NEW_HASH, Effect.NONE));
            else changes.add(new Change(label, "is gone", Effect.NEW_HASH, Effect.breaks("code that sends it fails")));
        });
    }

    /** A client of a game with no kinds claims the empty one. */
    private void compareKinds(List<String> older, List<String> newer) {
        List<String> claimed = older.isEmpty() ? List.of("") : older;
        long kept = claimed.stream()
                .filter((newer.isEmpty() ? List.of("") : newer)::contains)
                .count();
        Effect effect = kept == claimed.size()
                ? Effect.NONE
                : kept == 0
                        ? Effect.breaks("an old client claims none of them, and is closed with 4003")
                        : Effect.risk("an old client of a kind that is gone is closed with 4003");
        compareSetting("the list of kinds", older, newer, Effect.NONE, effect);
    }

    private static String label(Schema.EntityType type) {
        return (type.event() ? "event " : "entity ") + type.name();
    }

    private static boolean has(List<Field> fields, Field field) {
        return fields.stream().anyMatch(other -> other.name().equals(field.name()));
    }
}
