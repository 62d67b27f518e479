package dev.tickwire.acceptance;

import dev.tickwire.client.Client;
import dev.tickwire.internal.client.Link;
import dev.tickwire.internal.client.Protocol;
import dev.tickwire.internal.client.Session;
import dev.tickwire.internal.client.Settings;
import dev.tickwire.internal.client.Surroundings;
import dev.tickwire.internal.engine.Parting;
import dev.tickwire.internal.testkit.ServerEnd;
import dev.tickwire.internal.testkit.Upgrade;
import dev.tickwire.internal.testkit.VirtualServer;
import dev.tickwire.internal.wire.CloseCode;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.Consumer;

/** The real Java client, on links to a virtual server that take no time and that a test can listen in on. */
public final class Tether {
    public final Client client;
    public Consumer<byte[]> onSent = message -> {};
    public Consumer<byte[]> onReceived = message -> {};
    public Runnable onDial = () -> {};

    private final VirtualServer server;
    private ServerEnd end;
    private Link.Listener listener;

    public Tether(VirtualServer server, Protocol protocol) {
        this.server = server;
        client = new Session(
                protocol,
                Settings.defaults("ws://game.test/game"),
                Surroundings.inline(this::open, server.time, new SplittableRandom(server.time.nanos())));
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The client's status tells how it went.
    public void join(Map<String, ?> fields) {
        client.connectAsync(fields);
    }

    public void cut() {
        end.end(Parting.LINK_LOST);
        listener.end(CloseCode.LINK_LOST, "cut");
    }

    private Link open(Link.Request request, Link.Listener opened) {
        onDial.run();
        ServerEnd far = new ServerEnd(server) {
            @Override
            protected void carry(byte[] message) {
                server.time.soon(() -> {
                    onReceived.accept(message);
                    opened.receive(message);
                });
            }

            @Override
            protected void carryClose(int code, String reason) {
                server.time.soon(() -> opened.end(code, reason));
            }
        };
        Link link = new Link() {
            @Override
            public void send(byte[] message) {
                onSent.accept(message);
                server.time.soon(() -> far.receive(message));
            }

            @Override
            public void close(int code) {
                server.time.soon(() -> far.end(Parting.byClose(code == CloseCode.SILENT ? code : CloseCode.NORMAL)));
            }
        };
        end = far;
        listener = opened;
        server.time.soon(() -> far.open(new Upgrade(request.query(), request.subprotocols(), Map.of())));
        link.send(request.hello());
        return link;
    }
}
