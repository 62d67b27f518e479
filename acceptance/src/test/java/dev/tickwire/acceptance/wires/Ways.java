package dev.tickwire.acceptance.wires;

import dev.tickwire.Game;
import dev.tickwire.client.Client;
import dev.tickwire.client.GameView;
import dev.tickwire.client.Subscription;
import dev.tickwire.client.Wire;
import dev.tickwire.server.Server;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;

/** The ways into a game, and how to wait for what comes back. */
public final class Ways {
    private Ways() {}

    static Server serve(Game game, int port, int tcpPort) {
        return Server.builder().game(game).port(port).tcpPort(game, tcpPort).start();
    }

    static String url(Server server, Game game) {
        return url(server.port(), game);
    }

    private static String url(int port, Game game) {
        return "http://127.0.0.1:" + port + "/" + game.name();
    }

    static Client.Builder builder(String way, Server server, Game game) {
        return builder(way, game, server.port(), server.tcpPort(game));
    }

    public static Client.Builder builder(String way, Game game, int port, int tcpPort) {
        return switch (way) {
            case "packed" -> Client.builder(url(port, game));
            case "websocket" -> Client.builder(url(port, game)).wire(Wire.CATALOG);
            default -> Client.builder("tcp://127.0.0.1:" + tcpPort);
        };
    }

    /** Returns a future of the first update from now on that passes a test. It fails if the connection ends first. */
    public static CompletableFuture<GameView> next(Client client, Predicate<GameView> test) {
        CompletableFuture<GameView> found = new CompletableFuture<>();
        Subscription updates = client.onUpdate(view -> {
            if (test.test(view)) found.complete(view);
        });
        client.onClose(closing -> found.completeExceptionally(new AssertionError("The client was closed: " + closing)));
        return found.orTimeout(30, TimeUnit.SECONDS).whenComplete((view, failure) -> updates.unsubscribe());
    }
}
