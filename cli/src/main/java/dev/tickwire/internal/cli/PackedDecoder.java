package dev.tickwire.internal.cli;

import dev.tickwire.internal.wire.ProtocolException;
import dev.tickwire.internal.wire.Schema;
import dev.tickwire.internal.wire.packed.MirrorJson;
import dev.tickwire.internal.wire.packed.PackedMessages;
import dev.tickwire.internal.wire.packed.PackedMirror;
import dev.tickwire.internal.wire.packed.Revision;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Follows a recording of the packed wire: the welcome, and then updates. */
final class PackedDecoder implements Decode.Decoder {
    private final Object source;
    private final Schema schema;
    private @Nullable PackedMirror mirror;

    /** The source is the schema's file or URL, for an error to name. */
    PackedDecoder(Schema schema, Object source) {
        this.source = source;
        this.schema = schema;
    }

    @Override
    public @Nullable JsonNode apply(byte[] message) {
        if (mirror != null) {
            mirror.apply(message);
            return MirrorJson.of(mirror);
        }
        Revision revision = Revision.ofWelcome(message);
        try {
            new PackedMessages(schema, revision).readWelcome(message);
        } catch (ProtocolException e) {
            throw e.in("not a welcome for " + source);
        }
        mirror = PackedMirror.of(schema, revision);
        return null;
    }
}
