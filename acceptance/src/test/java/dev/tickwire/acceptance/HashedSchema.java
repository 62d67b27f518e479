package dev.tickwire.acceptance;

import dev.tickwire.internal.wire.Schema;
import dev.tickwire.internal.wire.SchemaWriter;
import dev.tickwire.internal.wire.packed.SchemaHash;

/** What a served module gives the TypeScript runtime, for the tests that run it from its source. */
public final class HashedSchema {
    private HashedSchema() {}

    public static String json(Schema schema) {
        return "{\"schema\":%s,\"hash\":%s}"
                .formatted(SchemaWriter.toJson(schema), Integer.toUnsignedString(SchemaHash.of(schema)));
    }
}
