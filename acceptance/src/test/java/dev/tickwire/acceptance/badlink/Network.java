package dev.tickwire.acceptance.badlink;

import dev.tickwire.Game;
import dev.tickwire.client.Client;
import dev.tickwire.internal.client.Link;
import dev.tickwire.internal.client.Protocol;
import dev.tickwire.internal.client.Session;
import dev.tickwire.internal.client.Settings;
import dev.tickwire.internal.client.Surroundings;
import dev.tickwire.internal.testkit.Timeline;
import dev.tickwire.internal.testkit.VirtualServer;
import dev.tickwire.internal.wire.CloseCode;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;

/** A game's server and the cables to it, in virtual time. */
final class Network {
    final Timeline time;
    final VirtualServer server;
    final SplittableRandom random;
    final int oneWayMs;
    final int jitterMs;
    /** Sees each new cable, with the number of its client. */
    BiConsumer<Integer, Cable> onDial = (client, cable) -> {};

    Network(Game game, int oneWayMs, int jitterMs, long seed) {
        this.oneWayMs = oneWayMs;
        this.jitterMs = jitterMs;
        random = new SplittableRandom(seed);
        server = new VirtualServer(game, random, Integer.MAX_VALUE);
        time = server.time;
    }

    void at(long millis, Runnable action) {
        time.atNanos(TimeUnit.MILLISECONDS.toNanos(millis), action);
    }

    void runUntil(long millis) {
        server.runUntilNanos(TimeUnit.MILLISECONDS.toNanos(millis));
    }

    Cable dial(int client, long at, String query, List<String> subprotocols, Cable.Plug plug) {
        Cable cable = new Cable(this, plug);
        onDial.accept(client, cable);
        cable.dial(at, query, subprotocols);
        return cable;
    }

    /** Returns a real Java client that has yet to connect. */
    Client javaClient(int number, Protocol protocol) {
        return new Session(
                protocol,
                Settings.defaults("ws://game.test/game"),
                Surroundings.inline((request, listener) -> open(number, request, listener), time, random.split()));
    }

    private Link open(int number, Link.Request request, Link.Listener listener) {
        Cable.Plug plug = new Cable.Plug() {
            @Override
            public void open() {}

            @Override
            public void receive(byte[] message) {
                listener.receive(message);
            }

            @Override
            public void end(int code, String reason) {
                listener.end(code, reason);
            }
        };
        Cable cable = dial(number, time.millis(), request.query(), request.subprotocols(), plug);
        cable.send(time.millis(), request.hello());
        return new Link() {
            @Override
            public void send(byte[] message) {
                cable.send(time.millis(), message);
            }

            @Override
            public void close(int code) {
                cable.close(time.millis(), code == CloseCode.SILENT ? code : CloseCode.NORMAL);
            }
        };
    }
}
