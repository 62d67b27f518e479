package dev.tickwire.internal.packed;

import static java.util.Objects.requireNonNull;

import dev.tickwire.internal.replication.Aliases;
import org.jspecify.annotations.Nullable;

/**
 * What makes a tick or a reference differ from viewer to viewer.
 *
 * @param clockZero the tick on which the viewer's clock started
 */
record Standpoint(int clockZero, @Nullable Aliases aliases) {
    /** For the changes that are the same for all. */
    static final Standpoint SHARED = new Standpoint(0, null);

    int referenceTo(int id) {
        return Aliases.isNeededFor(id) ? requireNonNull(aliases).of(id) : id;
    }
}
