package dev.tickwire.internal.server;

import dev.tickwire.Game;
import dev.tickwire.internal.Bridge;
import dev.tickwire.internal.engine.Engine;
import dev.tickwire.internal.http.Request;
import dev.tickwire.internal.seating.Facilities;
import dev.tickwire.internal.session.Peer;
import dev.tickwire.internal.session.Session;
import dev.tickwire.internal.session.Venue;
import io.netty.handler.codec.http.DefaultHttpRequest;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpVersion;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.List;

/** One game's real routes, sessions, seating and engines, with no socket or thread. It is here to reach them. */
public final class VirtualServer {
    private final List<Engine> instances = new ArrayList<>();
    private final Venue venue;

    public VirtualServer(Game game) {
        Facilities facilities = new Facilities(
                (engine, tickRate) -> instances.add(engine),
                new SecureRandom(),
                Engine::unguessableRandom,
                System::nanoTime,
                Runnable::run,
                failure -> {});
        // The byte budget goes by the wall clock, which is far behind.
        venue = new Venue(Bridge.get().model(game), facilities, Integer.MAX_VALUE);
    }

    public Session open(String target, List<String> subprotocols, Peer peer) {
        HttpRequest request = new DefaultHttpRequest(HttpVersion.HTTP_1_1, HttpMethod.GET, target);
        request.headers().add(HttpHeaderNames.SEC_WEBSOCKET_PROTOCOL, subprotocols);
        return venue.open(new Request(request), peer);
    }

    public void tick() {
        instances.removeIf(instance -> !instance.step());
    }

    /** Tells whether it has no instance, and remembers no secret or token. */
    public boolean isEmpty() {
        return instances.isEmpty() && venue.isEmpty();
    }
}
