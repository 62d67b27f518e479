package dev.tickwire.bench;

import dev.tickwire.bench.scene.Scene;
import dev.tickwire.internal.engine.Link;
import dev.tickwire.internal.engine.Parting;
import dev.tickwire.internal.http.Reply;
import dev.tickwire.internal.http.Request;
import dev.tickwire.internal.session.Peer;
import dev.tickwire.internal.session.Session;
import dev.tickwire.internal.session.Wire;
import dev.tickwire.internal.transport.ConnectionLimits;
import dev.tickwire.internal.transport.Deadlines;
import dev.tickwire.internal.transport.Outbox;
import dev.tickwire.internal.transport.Router;
import dev.tickwire.internal.transport.Transport;
import dev.tickwire.internal.transport.TransportSettings;
import dev.tickwire.internal.transport.TrustedProxies;
import dev.tickwire.internal.wire.catalog.Message;
import dev.tickwire.internal.wire.catalog.Tick;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/** The server's transport with no game: it reads commands, sends or answers pings, and sends each viewer frames of one size. */
final class Floor implements Router {
    private static final int MAX_MESSAGE_BYTES = 1024;
    private static final byte[] PONG = new Message.Pong(0, 0, 0).toBytes();

    private final ScheduledExecutorService ticker = Executors.newSingleThreadScheduledExecutor();
    private final List<Link> viewers = new ArrayList<>();
    private final byte[] frame;

    Floor(int frameBytes) {
        frame = new byte[frameBytes];
        frame[0] = Tick.TYPE;
    }

    /** Returns the port. */
    @SuppressWarnings("FutureReturnValueIgnored") // It ticks until the process ends.
    int start() throws IOException {
        Deadlines deadlines = new Deadlines(Duration.ofSeconds(5), Duration.ofSeconds(10));
        TransportSettings settings =
                new TransportSettings(deadlines, ConnectionLimits.USUAL, TrustedProxies.NONE, null);
        InetSocketAddress address = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
        int port = new Transport(settings, (limit, peer) -> {}, Runnable::run).listenForHttp(address, this);
        ticker.scheduleAtFixedRate(this::tick, 0, 1000 / Scene.RATE, TimeUnit.MILLISECONDS);
        return port;
    }

    private void tick() {
        for (Link viewer : viewers) {
            if (viewer.isReady()) viewer.send(frame, frame.length);
        }
        Outbox.ofThisThread().handOff();
    }

    @Override
    public CompletableFuture<Reply> get(Request request) {
        return CompletableFuture.completedFuture(Reply.notFound());
    }

    @Override
    public Session open(Request request, Peer peer) {
        Link link = peer.link();
        return new Session() {
            private boolean greeted;

            @Override
            public int maxMessageBytes() {
                return MAX_MESSAGE_BYTES;
            }

            @Override
            public void onMessage(byte[] message) {
                if (!greeted) {
                    greeted = true;
                    peer.noteAdmitted();
                    ticker.execute(() -> viewers.add(link));
                } else if (peer.wire() == Wire.CATALOG && (message[0] & 0xff) == Message.Ping.TYPE) {
                    peer.notePing(() -> PONG);
                }
            }

            @Override
            public void onEnd(Parting parting) {
                ticker.execute(() -> viewers.remove(link));
            }
        };
    }
}
