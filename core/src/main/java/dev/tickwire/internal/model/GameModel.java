package dev.tickwire.internal.model;

import dev.tickwire.Instance;
import dev.tickwire.internal.wire.Schema;
import java.util.List;
import java.util.function.Supplier;

/**
 * All that is known of a game before it runs. Its instances share it across threads.
 *
 * @param commands in schema order
 * @param objects the instance, the player and the entity types, by name
 */
public record GameModel(
        Settings settings,
        Schema schema,
        Supplier<? extends Instance<?, ?>> factory,
        RecordMapping join,
        ObjectModel player,
        List<ObjectModel> objects,
        List<GridModel> grids,
        List<StatModel> stats,
        List<CommandModel> commands,
        Types types) {}
