package dev.tickwire.internal.model;

import dev.tickwire.Instance;
import dev.tickwire.internal.wire.Schema;
import java.util.List;
import java.util.function.Supplier;

/**
 * All that is known of a game before it runs. Its instances share it across threads.
 *
 * @param commands in schema order
 */
public record GameModel(
        Settings settings,
        Schema schema,
        Supplier<? extends Instance<?, ?>> factory,
        RecordMapping join,
        ObjectModel player,
        List<CommandModel> commands,
        Types types) {}
