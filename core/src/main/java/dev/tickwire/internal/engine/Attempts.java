package dev.tickwire.internal.engine;

import java.util.LinkedHashMap;
import java.util.Map;

/** The clients that have shown one seat's secret. Their attempts can arrive in any order, and the newest must win. */
final class Attempts {
    private static final int MAX_REMEMBERED_CLIENTS = 8;

    /** Each client's newest attempt. The one that has the seat is last. */
    private final Map<String, Long> newest = new LinkedHashMap<>();

    private String holder;

    Attempts(Ticket.Secret first) {
        holder = first.client();
        newest.put(holder, first.attempt());
    }

    /** Makes an attempt the seat's holder, unless a newer one or another client has it. */
    boolean tryTake(Ticket.Secret ticket) {
        boolean isHolder = ticket.client().equals(holder);
        long last = newest.getOrDefault(ticket.client(), -1L);
        boolean wins = isHolder
                ? ticket.attempt() >= last
                : ticket.purpose() == Ticket.Purpose.CLAIM && ticket.attempt() > last;
        if (!wins) return false;
        holder = ticket.client();
        newest.remove(holder);
        newest.put(holder, ticket.attempt());
        if (newest.size() > MAX_REMEMBERED_CLIENTS)
            newest.remove(newest.keySet().iterator().next());
        return true;
    }
}
