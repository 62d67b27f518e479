package dev.tickwire.internal.engine;

import dev.tickwire.Identity;
import dev.tickwire.internal.replication.Wishes;
import java.util.Map;

/** A client that has been admitted, with join fields that its wire has checked against the schema. */
public record Entrant(Map<String, Object> fields, Identity identity, Wishes wishes) {
    Wishes granted() {
        return new Wishes(wishes.knowsSchema(), wishes.stats(), wishes.debug() && identity.allowsDebug());
    }
}
