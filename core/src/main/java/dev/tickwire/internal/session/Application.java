package dev.tickwire.internal.session;

import dev.tickwire.internal.engine.Ticket;
import dev.tickwire.internal.replication.Format;
import dev.tickwire.internal.replication.Wishes;
import java.util.Map;

/** What a hello and its request say, on either wire. */
record Application(
        Format format, String token, String kind, Map<String, Object> fields, Wishes wishes, Ticket ticket) {}
