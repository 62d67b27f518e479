package dev.tickwire.internal.server;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.tickwire.internal.cluster.Membership;
import dev.tickwire.internal.guard.Limit;
import dev.tickwire.internal.guard.OverLimit;
import dev.tickwire.internal.http.Origin;
import dev.tickwire.internal.http.Reply;
import dev.tickwire.internal.http.Request;
import dev.tickwire.internal.http.StaticFiles;
import dev.tickwire.internal.session.Peer;
import dev.tickwire.internal.session.Session;
import dev.tickwire.internal.transport.Router;
import dev.tickwire.internal.wire.CloseCode;
import dev.tickwire.internal.wire.ProtocolException;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpResponseStatus;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;

/** What each path means. The server's own routes come before static files. */
final class Routes implements Router {
    private final Map<String, HostedGame> games;
    private final Set<Origin> origins;
    private final Membership membership;
    private final StaticFiles files;
    private final Executor blockingPool;

    Routes(
            Map<String, HostedGame> games,
            Set<Origin> origins,
            Membership membership,
            StaticFiles files,
            Executor blockingPool) {
        this.membership = membership;
        this.games = games;
        this.origins = origins;
        this.files = files;
        this.blockingPool = blockingPool;
    }

    @Override
    public CompletableFuture<Reply> get(Request request) {
        return answer(request).thenApply(reply -> shareWithPage(request, reply));
    }

    @Override
    public boolean isProbe(Request request) {
        return request.hasValidPath()
                && (request.path().equals("/healthz") || request.path().equals("/readyz"));
    }

    private CompletableFuture<Reply> answer(Request request) {
        if (!request.hasValidPath()) return completedFuture(Reply.badUrl());
        if (request.path().equals("/healthz")) return completedFuture(Reply.text(HttpResponseStatus.OK, "ok"));
        if (request.path().equals("/readyz")) return completedFuture(readiness());
        String[] parts = request.path().substring(1).split("/", 2);
        HostedGame game = parts.length < 2 ? null : games.get(parts[0]);
        if (game != null && parts[1].equals("instances")) return game.listing(request, blockingPool);
        if (game != null && parts[1].equals("client.js")) return game.client(request, membership);
        Reply document = game == null ? null : game.answer(parts[1], request);
        return document != null
                ? completedFuture(document)
                : CompletableFuture.supplyAsync(() -> files.answer(request), blockingPool);
    }

    private Reply readiness() {
        return games.values().stream().anyMatch(game -> game.venue.directory().isClosed())
                ? Reply.text(HttpResponseStatus.SERVICE_UNAVAILABLE, "draining")
                : Reply.text(HttpResponseStatus.OK, "ok");
    }

    private boolean isFromAllowedOrigin(Request request) {
        return Origin.isAllowed(request, origin -> origins.contains(origin) || membership.hasNodeAt(origin));
    }

    private Reply shareWithPage(Request request, Reply reply) {
        String origin = request.header(HttpHeaderNames.ORIGIN);
        if (origin != null && isFromAllowedOrigin(request)) {
            reply.with(HttpHeaderNames.ACCESS_CONTROL_ALLOW_ORIGIN, origin);
        }
        return reply.with(HttpHeaderNames.VARY, "Origin");
    }

    @Override
    public Session open(Request request, Peer peer) {
        if (!isFromAllowedOrigin(request)) throw refusedOrigin(requireNonNull(request.header(HttpHeaderNames.ORIGIN)));
        if (!request.hasValidPath() || !request.hasValidQuery())
            throw new ProtocolException(CloseCode.NOT_FOUND, Request.BAD_URL);
        HostedGame game = games.get(request.path().substring(1));
        if (game == null) throw new ProtocolException(CloseCode.NOT_FOUND, noGameAt(request.path()));
        return game.venue.open(request, peer);
    }

    private String noGameAt(String path) {
        boolean isNamedTwice = games.keySet().stream().anyMatch(name -> path.equals("/" + name + "/" + name));
        return isNamedTwice
                ? "the game's name is in this path twice; leave it out of the client's url"
                : "there is no game at this path; connect to /" + String.join(" or /", games.keySet());
    }

    // The origin comes last, since a long reason loses its end.
    private static ProtocolException refusedOrigin(String origin) {
        String reason = Origin.parse(origin) == null
                ? "this page has no origin that can be allowed: serve it over http or https, not from a file"
                : "this origin is not allowed: give the server's builder allowOrigin(\"" + origin + "\")";
        return new OverLimit(Limit.ORIGIN, CloseCode.REFUSED, reason);
    }
}
