package dev.tickwire.acceptance.hazards;

import dev.tickwire.Game;
import dev.tickwire.acceptance.wires.Ways;
import dev.tickwire.client.Client;
import dev.tickwire.server.Server;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.junit.jupiter.api.AfterEach;

/** A real server and real clients, which are all closed after each test. */
abstract class Hazards {
    static final List<String> WAYS = List.of("packed", "websocket", "tcp");

    private final Deque<AutoCloseable> opened = new ArrayDeque<>();

    Server server;
    Game game;

    void start(Game.Builder<?> definition, Server.Builder builder) {
        game = definition.build();
        server = closeLater(
                builder.game(game).port(0).tcpPort(game, 0).maxLoad(1).start());
    }

    synchronized <T extends AutoCloseable> T closeLater(T resource) {
        opened.push(resource);
        return resource;
    }

    @AfterEach
    void closeAll() throws Exception {
        for (AutoCloseable resource : opened) resource.close();
    }

    Valve valve(String way) {
        return closeLater(new Valve(way.equals("tcp") ? server.tcpPort(game) : server.port()));
    }

    Client.Builder through(Valve valve, String way) {
        return Ways.builder(way, game, valve.port(), valve.port());
    }

    /** Begins a client that never reconnects, so that no drop goes unnoticed. */
    Client.Builder direct(String way) {
        return Ways.builder(way, game, server.port(), server.tcpPort(game)).reconnect(false);
    }
}
