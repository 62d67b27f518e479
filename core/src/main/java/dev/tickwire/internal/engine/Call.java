package dev.tickwire.internal.engine;

import dev.tickwire.internal.replication.Region;
import dev.tickwire.internal.replication.Verdict;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A command on its way to a tick.
 *
 * @param number rises along one connection, from 1 or more
 * @param index the command's place in the schema, or {@link #REGION}
 * @param fault why it can't be applied, if that has been found already
 */
public record Call(
        long number,
        int index,
        Map<String, Object> params,
        @Nullable Region region,
        @Nullable Verdict fault,
        boolean isOverBudget) {
    /** Stands for the library's own command, with which a client names the region that it wants to see. */
    public static final int REGION = -1;

    public static Call of(long number, int index, Map<String, Object> params) {
        return new Call(number, index, params, null, null, false);
    }

    public static Call faulty(long number, int index, Verdict fault) {
        return new Call(number, index, Map.of(), null, fault, false);
    }

    public static Call toSee(long number, Region region) {
        return new Call(number, REGION, Map.of(), region, null, false);
    }

    /** Returns this as part of a message that its sender had no bytes left for. */
    public Call overBudget() {
        return new Call(number, index, Map.of(), null, null, true);
    }
}
