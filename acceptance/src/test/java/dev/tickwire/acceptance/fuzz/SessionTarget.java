package dev.tickwire.acceptance.fuzz;

import dev.tickwire.acceptance.Speech;
import dev.tickwire.acceptance.Tether;
import dev.tickwire.client.Status;
import dev.tickwire.internal.engine.Parting;
import dev.tickwire.internal.testkit.Upgrade;
import dev.tickwire.internal.wire.CloseCode;
import dev.tickwire.internal.wire.catalog.HelloPayload;
import dev.tickwire.internal.wire.catalog.Message;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/**
 * A stranger's messages, through the real session and into the game's records. A player on the other wire decodes all that
 * the game makes of them, and must play on.
 */
final class SessionTarget implements Target {
    /** So that an input's cost doesn't grow by a tick with every few bytes. */
    private static final int MAX_TICKS = 3;

    private final Market market = new Market();
    private final boolean isCatalog;

    SessionTarget(boolean isCatalog) {
        this.isCatalog = isCatalog;
    }

    /** Returns the target whose input is the JSON in a HELLO. */
    static Target ofPayloads() {
        SessionTarget session = new SessionTarget(true);
        return new Target() {
            @Override
            public List<byte[]> seeds() {
                return List.of(HelloPayload.write(Market.JOIN), HelloPayload.write(Map.of("name", "Bo")));
            }

            @Override
            public boolean accepts(byte[] json) {
                byte[] payload = Arrays.copyOf(json, Math.min(json.length, Message.Hello.MAX_PAYLOAD_BYTES));
                byte[] noToken = new byte[Message.RESUME_TOKEN_BYTES];
                return session.play(List.of(new Message.Hello(2, 0, 0, "", "", noToken, 0, payload).toBytes()));
            }
        };
    }

    @Override
    public List<byte[]> seeds() {
        List<byte[]> seeds = new ArrayList<>();
        for (Speech speech : isCatalog ? List.of(Speech.CATALOG) : List.of(Speech.PACKED_1, Speech.PACKED_2)) {
            List<byte[]> messages = Market.talk(speech).fromClient();
            seeds.add(Parts.join(messages));
            for (byte[] later : messages.subList(1, messages.size()))
                seeds.add(Parts.join(List.of(messages.get(0), later)));
        }
        return seeds;
    }

    @Override
    public boolean accepts(byte[] input) {
        return play(Parts.split(input));
    }

    private boolean play(List<byte[]> messages) {
        Tether bystander = market.tether(isCatalog ? Speech.PACKED_2 : Speech.CATALOG);
        bystander.join(Market.JOIN);
        market.server.flush();
        Stranger stranger = new Stranger(market.server);
        stranger.open(new Upgrade("", isCatalog ? List.of(Message.SUBPROTOCOL) : List.of(), Map.of()));
        for (int i = 0; i < messages.size(); i++) {
            stranger.receive(messages.get(i));
            if (i < MAX_TICKS && i % 2 == 0) market.server.tick(1);
        }
        market.server.tick(1);
        if (bystander.client.status() != Status.CONNECTED) {
            throw new AssertionError(
                    "Another player was closed: " + bystander.client.closed().getNow(null));
        }
        stranger.end(Parting.byClose(CloseCode.NORMAL));
        bystander.client.close();
        market.empty();
        return !stranger.isRefused();
    }
}
