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

    /** Tells whether an attempt may have the seat, which it may not if a newer one or another client has it. */
    boolean wouldWin(Ticket.Secret ticket) {
        long last = newest.getOrDefault(ticket.client(), -1L);
        if (ticket.client().equals(holder)) return ticket.attempt() >= last;
        return ticket.purpose() == Ticket.Purpose.CLAIM && ticket.attempt() > last;
    }

    void take(Ticket.Secret ticket) {
        holder = ticket.client();
        newest.remove(holder);
        newest.put(holder, ticket.attempt());
        if (newest.size() > MAX_REMEMBERED_CLIENTS)
            newest.remove(newest.keySet().iterator().next());
    }
}
