package dev.tickwire.acceptance.fuzz;

import dev.tickwire.acceptance.Plain;
import dev.tickwire.acceptance.Speech;
import dev.tickwire.client.Client;
import dev.tickwire.client.GameView;
import dev.tickwire.client.Status;
import dev.tickwire.internal.client.CatalogProtocol;
import dev.tickwire.internal.client.Link;
import dev.tickwire.internal.client.Protocol;
import dev.tickwire.internal.client.Session;
import dev.tickwire.internal.client.Settings;
import dev.tickwire.internal.client.Surroundings;
import dev.tickwire.internal.testkit.Timeline;
import dev.tickwire.internal.wire.CloseCode;
import dev.tickwire.internal.wire.catalog.ByteWriter;
import dev.tickwire.internal.wire.catalog.Message;
import dev.tickwire.internal.wire.catalog.Tick;
import dev.tickwire.internal.wire.catalog.TickWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;

/** A server's messages, through the whole Java client and out to a user who reads all that it shows. */
final class ClientTarget implements Target {
    private static final Settings SETTINGS = Settings.defaults("ws://game.test/bazaar");

    private final Market market = new Market();
    private final Speech speech;

    ClientTarget(Speech speech) {
        this.speech = speech;
    }

    @Override
    public List<byte[]> seeds() {
        List<byte[]> messages = Market.talk(speech).fromServer();
        List<byte[]> seeds = new ArrayList<>(List.of(Parts.join(messages), Parts.join(messages.subList(0, 2))));
        if (speech == Speech.CATALOG) {
            ByteWriter sources = new ByteWriter();
            TickWriter frame = new TickWriter(sources);
            frame.begin(1000, Tick.PERIOD, 300_000);
            frame.source(1, true, 7);
            frame.end();
            byte[] kick = new Message.Kick(CloseCode.MOVED, "ws://node.test").toBytes();
            seeds.add(Parts.join(List.of(messages.get(0), messages.get(1), sources.toBytes(), kick)));
        }
        return seeds;
    }

    @Override
    public boolean accepts(byte[] input) {
        return play(speech.protocol(market.server.model.schema(), market.catalogs), Market.JOIN, Parts.split(input));
    }

    /** Its links lead nowhere and its time stands still, so it never follows an address that it is sent. */
    @SuppressWarnings("FutureReturnValueIgnored") // The status tells how it went.
    static boolean play(Protocol protocol, Map<String, ?> join, List<byte[]> messages) {
        Nowhere link = new Nowhere();
        Client client =
                new Session(protocol, SETTINGS, Surroundings.inline(link, new Timeline(), new SplittableRandom(1)));
        try {
            client.connectAsync(join);
        } catch (IllegalArgumentException joinDoesNotFitTheSchema) {
            return false;
        }
        for (byte[] message : messages) {
            if (message.length > link.listener.maxMessageBytes()) return false;
            link.listener.receive(message);
            if (client.status() != Status.CONNECTED) continue;
            cry(client);
            read(client.latest(), protocol instanceof CatalogProtocol);
        }
        return !client.closed().isDone();
    }

    /** Gives the acks and refusals something to settle. */
    @SuppressWarnings("FutureReturnValueIgnored")
    private static void cry(Client client) {
        try {
            client.send("cry", Map.of());
        } catch (IllegalArgumentException commandDoesNotFitTheSchema) {
            // That is the documented answer.
        }
    }

    private static void read(GameView latest, boolean hasExtras) {
        Plain.of(latest.instance());
        latest.players().forEach(Plain::of);
        if (hasExtras) Plain.of(List.of(latest.extras().stats(), latest.extras().debug()));
    }

    private static final class Nowhere implements Link.Opener, Link {
        Link.Listener listener;

        @Override
        public Link open(Link.Request request, Link.Listener opened) {
            listener = opened;
            return this;
        }

        @Override
        public void send(byte[] message) {}

        @Override
        public void close(int code) {}
    }
}
