package dev.tickwire.internal.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tickwire.internal.catalog.CatalogFormat;
import dev.tickwire.internal.engine.SeatBook;
import dev.tickwire.internal.http.ContentTypes;
import dev.tickwire.internal.http.Document;
import dev.tickwire.internal.http.Reply;
import dev.tickwire.internal.http.Request;
import dev.tickwire.internal.model.GameModel;
import dev.tickwire.internal.packed.PackedFormat;
import dev.tickwire.internal.wire.SchemaWriter;
import io.netty.handler.codec.http.HttpResponseStatus;
import java.security.SecureRandom;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ArrayNode;

/** A game as one server offers it. */
final class HostedGame {
    private static final int LEAST_HELLO_LIMIT_BYTES = 16 * 1024;
    private static final int LEAST_CMD_LIMIT_BYTES = 1024;

    /** The caps of nested lists multiply, past what an array holds. */
    private static final int GREATEST_LIMIT_BYTES = 1 << 30;

    final GameModel model;
    final PackedFormat packed;
    final CatalogFormat catalog;
    final Seating seating;
    final SeatBook seatBook;
    final int maxHelloBytes;
    final int maxCmdBytes;
    final int inboundBytesPerSecond;

    private final Document schema;
    private final Document client;
    private final Document catalogJson;
    private final Document catalogClient;
    private final Document simulator = new Document(ContentTypes.JAVASCRIPT, ClientModule.simulatorSource());

    HostedGame(GameModel model, Seating.Runner runner, int inboundBytesPerSecond) {
        this.model = model;
        this.inboundBytesPerSecond = inboundBytesPerSecond;
        packed = new PackedFormat(model);
        catalog = new CatalogFormat(model);
        seating = new Seating(model, runner);
        seatBook = new SeatBook(model, new SecureRandom());
        maxHelloBytes = limit(LEAST_HELLO_LIMIT_BYTES, packed.messages().largestHelloBytes());
        maxCmdBytes = limit(LEAST_CMD_LIMIT_BYTES, packed.messages().largestCmdBytes());
        schema = new Document(ContentTypes.JSON, SchemaWriter.toJson(model.schema()));
        client = new Document(ContentTypes.JAVASCRIPT, ClientModule.source(model.schema()));
        catalogJson = new Document(ContentTypes.JSON, new String(catalog.json(), UTF_8));
        catalogClient = new Document(
                ContentTypes.JAVASCRIPT,
                ClientModule.catalogSource(model.settings().name()));
    }

    private static int limit(int leastBytes, long largestLegalBytes) {
        return (int) Math.min(GREATEST_LIMIT_BYTES, Math.max(leastBytes, largestLegalBytes));
    }

    /** Answers a request for {@code /<game>/<name>}, or returns null if the name is none of the game's. */
    @Nullable
    Reply answer(String name, Request request) {
        return switch (name) {
            case "schema.json" -> schema.answer(request);
            case "client.js" -> client.answer(request);
            case "catalog.json" -> catalogJson.answer(request);
            case "catalog-client.js" -> catalogClient.answer(request);
            case "link-simulator.js" -> simulator.answer(request);
            case "instances" -> Reply.of(HttpResponseStatus.OK, ContentTypes.JSON, openings());
            default -> null;
        };
    }

    private byte[] openings() {
        ArrayNode list = JsonMapper.shared().createArrayNode();
        for (Seating.Opening opening : seating.openings()) {
            list.addObject()
                    .put("id", opening.id())
                    .put("players", opening.players())
                    .put("seats", opening.seats());
        }
        return list.toString().getBytes(UTF_8);
    }
}
