package dev.tickwire.simulation;

import dev.tickwire.internal.client.CatalogCache;
import dev.tickwire.internal.client.CatalogProtocol;
import dev.tickwire.internal.client.Greeting;
import dev.tickwire.internal.client.PackedProtocol;
import dev.tickwire.internal.client.Protocol;
import dev.tickwire.internal.wire.Schema;
import dev.tickwire.internal.wire.packed.Revision;

/** The three formats. */
enum Dialect {
    PACKED_1,
    PACKED_2,
    CATALOG;

    Protocol newProtocol(Schema schema, CatalogCache cache) {
        return switch (this) {
            case PACKED_1 -> new PackedProtocol(schema, Revision.ONE);
            case PACKED_2 -> new PackedProtocol(schema, Revision.TWO);
            case CATALOG -> new CatalogProtocol(new Greeting("", 0), cache);
        };
    }
}
