package dev.tickwire.acceptance.badlink;

import dev.tickwire.internal.engine.Parting;
import dev.tickwire.internal.testkit.ServerEnd;
import dev.tickwire.internal.testkit.Upgrade;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Map;
import java.util.Queue;

/** One socket between a client and the server. Each way is late by its own jitter, keeps its order, and can be broken. */
final class Cable {
    /** The client's end. */
    interface Plug {
        void open();

        void receive(byte[] message);

        void end(int code, String reason);
    }

    final class Lane {
        private long lastArrival;
        /** What is due from now until then arrives all at once. */
        long stalledUntil;

        boolean isBroken;

        void carry(long sentAt, Runnable arrive) {
            int delay = network.oneWayMs + network.random.nextInt(-network.jitterMs, network.jitterMs + 1);
            lastArrival = Math.max(lastArrival, sentAt + delay);
            inFlight.add(arrive);
            network.at(lastArrival, this::deliverNext);
        }

        private final Queue<Runnable> inFlight = new ArrayDeque<>();

        private void deliverNext() {
            beforeEachArrival.run();
            if (isBroken) return;
            if (network.time.millis() < stalledUntil) network.at(stalledUntil, this::deliverNext);
            else inFlight.remove().run();
        }
    }

    final Lane up = new Lane();
    final Lane down = new Lane();
    final Plug plug;
    final ServerEnd serverEnd;
    int messagesReceived;
    Runnable beforeEachArrival = () -> {};
    private final Network network;

    Cable(Network network, Plug plug) {
        this.network = network;
        this.plug = plug;
        serverEnd = new ServerEnd(network.server) {
            @Override
            protected void carry(byte[] message) {
                toClient(() -> plug.receive(message));
            }

            @Override
            protected void carryClose(int code, String reason) {
                toClient(() -> plug.end(code, reason));
            }

            @Override
            public Duration rtt() {
                return Duration.ofMillis(2L * network.oneWayMs);
            }
        };
    }

    void dial(long at, String query, List<String> subprotocols) {
        up.carry(at, () -> {
            toClient(plug::open);
            serverEnd.open(new Upgrade(query, subprotocols, Map.of()));
        });
    }

    void send(long at, byte[] message) {
        up.carry(at, () -> {
            messagesReceived++;
            serverEnd.receive(message);
        });
    }

    void close(long at, int code) {
        up.carry(at, () -> serverEnd.end(Parting.byClose(code)));
    }

    private void toClient(Runnable arrive) {
        down.carry(network.time.millis(), arrive);
    }
}
