package dev.tickwire.acceptance.badlink;

import java.util.List;
import java.util.Map;

/** The {@link Ledger}'s clients, in one language. */
interface Clerks extends AutoCloseable {
    /**
     * What one client knows.
     *
     * @param outcomes each settled command's reason for a refusal, or nothing, in the order that they settled
     * @param totals by the clerk's number
     */
    record Books(
            String status,
            boolean clockRanBack,
            List<String> outcomes,
            Map<Integer, Integer> totals,
            List<Integer> slips) {}

    void join(int number);

    /** Sends commands with the next serials, of which every fifth is a slow one. Returns false if it has no seat yet. */
    boolean enter(int number, int count);

    void runFor(long millis);

    Books books(int number);

    void leave(int number);

    @Override
    default void close() {}
}
