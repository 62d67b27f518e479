package dev.tickwire.internal.cli;

import dev.tickwire.client.Wire;
import java.util.Comparator;
import java.util.List;

/**
 * One difference between two versions of a game, and what it does to a client that was built for the older.
 *
 * @param what says how it changed, in words that follow the path
 */
record Change(String path, String what, Effect packed, Effect catalog) {
    /** From best to worst. */
    enum Verdict {
        COMPATIBLE,
        /** An old client plays until it sends or is sent certain values. */
        AT_RISK,
        INCOMPATIBLE
    }

    record Effect(Verdict verdict, String why) {
        static final Effect NONE = new Effect(Verdict.COMPATIBLE, "");
        static final Effect NEW_HASH = breaks("the hash changes, so an old client is closed with 4901");

        static Effect risk(String why) {
            return new Effect(Verdict.AT_RISK, why);
        }

        static Effect breaks(String why) {
            return new Effect(Verdict.INCOMPATIBLE, why);
        }
    }

    Effect on(Wire wire) {
        return wire == Wire.PACKED ? packed : catalog;
    }

    static Verdict worst(List<Change> changes, Wire wire) {
        return changes.stream()
                .map(change -> change.on(wire).verdict)
                .max(Comparator.naturalOrder())
                .orElse(Verdict.COMPATIBLE);
    }
}
