package dev.tickwire.acceptance.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tickwire.acceptance.Speech;
import dev.tickwire.internal.client.CatalogCache;
import dev.tickwire.internal.wire.Schema;
import dev.tickwire.internal.wire.SchemaReader;
import dev.tickwire.internal.wire.SchemaWriter;
import dev.tickwire.internal.wire.catalog.Message;
import dev.tickwire.internal.wire.packed.PackedMessages;
import dev.tickwire.internal.wire.packed.Revision;
import java.util.ArrayList;
import java.util.List;

/** A schema's or a catalog's JSON. If the client takes it, it must then be safe with the real game's messages. */
final class TablesTarget implements Target {
    private final Market market = new Market();
    private final boolean isCatalog;

    TablesTarget(boolean isCatalog) {
        this.isCatalog = isCatalog;
    }

    @Override
    public List<byte[]> seeds() {
        Schema schema = market.server.model.schema();
        return List.of(
                isCatalog
                        ? market.server.venue.catalogJson()
                        : SchemaWriter.toJson(schema).getBytes(UTF_8));
    }

    @Override
    public boolean accepts(byte[] json) {
        return isCatalog ? playByCatalog(json) : playBySchema(json);
    }

    private static boolean playByCatalog(byte[] json) {
        List<byte[]> messages = new ArrayList<>(Market.talk(Speech.CATALOG).fromServer());
        byte[] token = new byte[Message.RESUME_TOKEN_BYTES];
        messages.set(0, new Message.Welcome(0, 0, 1, token, 1, 250_000, 1, json).toBytes());
        return ClientTarget.play(Speech.CATALOG.protocol(null, new CatalogCache()), Market.JOIN, messages);
    }

    private static boolean playBySchema(byte[] json) {
        Schema schema;
        try {
            schema = SchemaReader.read(json);
        } catch (IllegalArgumentException refusal) {
            if (refusal.getClass() != IllegalArgumentException.class) throw refusal;
            return false;
        }
        boolean playsOn = true;
        for (Speech speech : List.of(Speech.PACKED_1, Speech.PACKED_2)) {
            List<byte[]> messages = new ArrayList<>(Market.talk(speech).fromServer());
            messages.set(0, new PackedMessages(schema, Revision.ofWelcome(messages.get(0))).welcome(1));
            playsOn &= ClientTarget.play(speech.protocol(schema, null), Market.JOIN, messages);
        }
        return playsOn;
    }
}
