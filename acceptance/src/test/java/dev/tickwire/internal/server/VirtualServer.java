package dev.tickwire.internal.server;

import dev.tickwire.Game;
import dev.tickwire.internal.Bridge;
import dev.tickwire.internal.engine.Engine;
import dev.tickwire.internal.http.Request;
import dev.tickwire.internal.transport.Peer;
import dev.tickwire.internal.transport.Session;
import io.netty.handler.codec.http.DefaultHttpRequest;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpVersion;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BooleanSupplier;

/** One game's real routes, sessions, seating and engines, with no socket or thread. It is here to reach them. */
public final class VirtualServer {
    private final List<BooleanSupplier> instances = new ArrayList<>();
    private final HostedGame hosted;
    private final Routes routes;

    public VirtualServer(Game game) {
        // The byte budget goes by the wall clock, which is far behind.
        hosted = new HostedGame(Bridge.get().model(game), this::run, Integer.MAX_VALUE);
        routes = new Routes(Map.of(game.name(), hosted), Set.of(), null, Runnable::run);
    }

    private void run(Engine engine, int tickRate, Runnable onDisposed) {
        instances.add(() -> {
            boolean isAlive = engine.step();
            if (!isAlive) onDisposed.run();
            return isAlive;
        });
    }

    public Session open(String target, List<String> subprotocols, Peer peer) {
        HttpRequest request = new DefaultHttpRequest(HttpVersion.HTTP_1_1, HttpMethod.GET, target);
        request.headers().add(HttpHeaderNames.SEC_WEBSOCKET_PROTOCOL, subprotocols);
        return routes.open(new Request(request), peer);
    }

    public void tick() {
        instances.removeIf(instance -> !instance.getAsBoolean());
    }

    /** Tells whether it has no instance, and remembers no secret or token. */
    public boolean isEmpty() {
        return instances.isEmpty() && hosted.seatBook.size() == 0;
    }
}
