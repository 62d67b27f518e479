package dev.tickwire.internal.packed;

import static java.util.Objects.requireNonNull;

import dev.tickwire.internal.audit.Audit;
import dev.tickwire.internal.replication.Aliases;
import org.jspecify.annotations.Nullable;

/**
 * What makes a tick or a reference differ from viewer to viewer.
 *
 * @param clockZero the tick on which the viewer's clock started
 * @param audit where what is written from it is charged, if anywhere
 * @param copies how many viewers are sent that
 */
record Standpoint(
        int clockZero, @Nullable Aliases aliases, @Nullable Audit audit, int copies) {
    /** For the changes that are the same for all. */
    static final Standpoint SHARED = new Standpoint(0, null, null, 1);

    Standpoint chargedTo(@Nullable Audit other, int times) {
        return new Standpoint(clockZero, aliases, other, times);
    }

    /** Returns it for a trial, which is never sent. */
    Standpoint uncharged() {
        return audit == null ? this : chargedTo(null, 1);
    }

    void charge(PackedType type, int field, long bits) {
        if (audit != null) audit.charge(type.account, field, bits * copies);
    }

    int referenceTo(int id) {
        return Aliases.isNeededFor(id) ? requireNonNull(aliases).of(id) : id;
    }
}
