package dev.tickwire.bench.soak;

import dev.tickwire.internal.client.CatalogCache;
import dev.tickwire.internal.client.CatalogProtocol;
import dev.tickwire.internal.client.Greeting;
import dev.tickwire.internal.client.PackedProtocol;
import dev.tickwire.internal.client.Protocol;
import dev.tickwire.internal.wire.Schema;
import dev.tickwire.internal.wire.packed.Revision;

/** The formats, and the transports that carry them. */
enum Way {
    PACKED_1,
    PACKED_2,
    CATALOG,
    TCP;

    boolean isCatalog() {
        return this == CATALOG || this == TCP;
    }

    Protocol protocol(Schema schema, CatalogCache catalogs) {
        if (isCatalog()) return new CatalogProtocol(new Greeting("", 0), catalogs);
        return new PackedProtocol(schema, this == PACKED_1 ? Revision.ONE : Revision.TWO);
    }
}
