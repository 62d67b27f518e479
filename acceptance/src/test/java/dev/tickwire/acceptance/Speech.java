package dev.tickwire.acceptance;

import dev.tickwire.internal.client.CatalogCache;
import dev.tickwire.internal.client.CatalogProtocol;
import dev.tickwire.internal.client.Greeting;
import dev.tickwire.internal.client.PackedProtocol;
import dev.tickwire.internal.client.Protocol;
import dev.tickwire.internal.wire.Schema;
import dev.tickwire.internal.wire.catalog.Message;
import dev.tickwire.internal.wire.packed.Revision;

/** The three formats in which a client can play. */
public enum Speech {
    PACKED_1,
    PACKED_2,
    CATALOG;

    /** On the catalog wire, it asks for every block that there is. */
    public Protocol protocol(Schema schema, CatalogCache catalogs) {
        return switch (this) {
            case PACKED_1 -> new PackedProtocol(schema, Revision.ONE);
            case PACKED_2 -> new PackedProtocol(schema, Revision.TWO);
            case CATALOG -> new CatalogProtocol(new Greeting("", Message.CAP_STATS | Message.CAP_DEBUG), catalogs);
        };
    }
}
