package dev.tickwire.internal.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tickwire.internal.cluster.Membership;
import dev.tickwire.internal.http.ContentTypes;
import dev.tickwire.internal.http.Document;
import dev.tickwire.internal.http.Reply;
import dev.tickwire.internal.http.Request;
import dev.tickwire.internal.model.GameModel;
import dev.tickwire.internal.seating.Facilities;
import dev.tickwire.internal.seating.Neighbours;
import dev.tickwire.internal.session.Venue;
import dev.tickwire.internal.wire.SchemaWriter;
import io.netty.handler.codec.http.HttpResponseStatus;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** A game as one server offers it: its sockets, and its routes. */
final class HostedGame {

    final Venue venue;

    private final Neighbours neighbours;
    private final SharedAnswer toPlay;
    private final SharedAnswer toWatch;
    private final Document schema;
    private final Document client;
    private final Document catalogJson;
    private final Document catalogClient;
    private final Document simulator = new Document(ContentTypes.JAVASCRIPT, ClientModule.simulatorSource());
    private final Document store = new Document(ContentTypes.JAVASCRIPT, ClientModule.bindingsSource("store"));

    HostedGame(GameModel model, Facilities facilities, int inboundBytesPerSecond) {
        venue = new Venue(model, facilities, inboundBytesPerSecond);
        neighbours = facilities.neighbours();
        toPlay = new SharedAnswer(() -> venue.directory().listing(false).getBytes(UTF_8));
        toWatch = new SharedAnswer(() -> venue.directory().listing(true).getBytes(UTF_8));
        schema = new Document(ContentTypes.JSON, SchemaWriter.toJson(model.schema()));
        client = new Document(ContentTypes.JAVASCRIPT, ClientModule.source(model.schema()));
        catalogJson = new Document(ContentTypes.JSON, new String(venue.catalogJson(), UTF_8));
        catalogClient = new Document(
                ContentTypes.JAVASCRIPT,
                ClientModule.catalogSource(model.settings().name()));
    }

    /** Answers a request for {@code /<game>/<name>}, or returns null if the name is none of the game's. */
    @Nullable
    Reply answer(String name, Request request) {
        return switch (name) {
            case "schema.json" -> schema.answer(request);
            case "catalog.json" -> catalogJson.answer(request);
            case "catalog-client.js" -> catalogClient.answer(request);
            case "link-simulator.js" -> simulator.answer(request);
            case "store.js" -> store.answer(request);
            default -> null;
        };
    }

    /** Answers with the client, or with {@code ?instance=} that of the node which runs that instance: an older one, during a deploy. */
    CompletableFuture<Reply> client(Request request, Membership membership) {
        String id = request.hasValidQuery() ? String.join(",", request.parameters("instance")) : "";
        if (!id.matches("[0-9]{1,10}")
                || venue.directory().engine(Long.parseLong(id)).isPresent()) {
            return CompletableFuture.completedFuture(client.answer(request));
        }
        return membership
                .nodeOf(Long.parseLong(id))
                .exceptionally(unreachable -> Optional.empty())
                .thenApply(node -> node.map(
                                owner -> ClientModule.forwarding(owner.url().http() + "/"
                                        + venue.directory().settings().name() + "/client.js"))
                        .orElse(ClientModule.EMPTY))
                .thenApply(source -> new Document(ContentTypes.JAVASCRIPT, source).answer(request));
    }

    /** A listing grows with the instances, so it is made on a pool. */
    CompletableFuture<Reply> listing(Request request, Executor pool) {
        if (!request.hasValidQuery()) return CompletableFuture.completedFuture(Reply.badUrl());
        boolean toSpectate = !request.parameters("spectate").isEmpty();
        SharedAnswer own = toSpectate ? toWatch : toPlay;
        return neighbours
                .listing(toSpectate, pool)
                .thenCompose(all -> all.map(CompletableFuture::completedFuture).orElseGet(() -> own.ask(pool)))
                .thenApply(json -> Reply.of(HttpResponseStatus.OK, ContentTypes.JSON, json));
    }
}
