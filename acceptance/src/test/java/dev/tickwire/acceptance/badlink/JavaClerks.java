package dev.tickwire.acceptance.badlink;

import dev.tickwire.client.Client;
import dev.tickwire.client.Fields;
import dev.tickwire.client.GameView;
import dev.tickwire.client.Status;
import dev.tickwire.internal.client.CatalogCache;
import dev.tickwire.internal.client.CatalogProtocol;
import dev.tickwire.internal.client.Greeting;
import dev.tickwire.internal.client.PackedProtocol;
import dev.tickwire.internal.wire.Schema;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

@SuppressWarnings("FutureReturnValueIgnored") // The books tell how each ended.
final class JavaClerks implements Clerks {
    private static final class Clerk {
        Client client;
        int sent;
        long tick;
        boolean clockRanBack;
        final List<String> outcomes = new ArrayList<>();
    }

    private final Network network;
    private final Schema schema;
    private final Map<Integer, Clerk> clerks = new HashMap<>();

    /** With no schema, they speak the catalog wire. */
    JavaClerks(Network network, Schema schema) {
        this.network = network;
        this.schema = schema;
    }

    @Override
    public void join(int number) {
        Clerk clerk = new Clerk();
        clerks.put(number, clerk);
        clerk.client = network.javaClient(
                number,
                schema == null
                        ? new CatalogProtocol(new Greeting("", 0), new CatalogCache())
                        : new PackedProtocol(schema));
        clerk.client.onUpdate(latest -> {
            clerk.clockRanBack |= latest.tick() < clerk.tick;
            clerk.tick = latest.tick();
        });
        clerk.client.connectAsync(Map.of("number", number));
    }

    @Override
    public boolean enter(int number, int count) {
        Clerk clerk = clerks.get(number);
        if (clerk.client.status() == Status.CONNECTING) return false;
        Fields shared = clerk.client.latest().instance();
        for (int i = 0; i < count; i++) {
            int serial = clerk.sent++;
            clerk.client
                    .send(
                            serial % 5 == 0 ? "enterSlowly" : "enter",
                            Map.of("serial", serial, "openedAt", shared.get("openedAt"), "desk", shared.get("desk")))
                    .thenAccept(outcome -> clerk.outcomes.add(outcome.reason()));
        }
        return true;
    }

    @Override
    public void runFor(long millis) {
        network.runUntil(network.time.millis() + millis);
    }

    @Override
    public Books books(int number) {
        Clerk clerk = clerks.get(number);
        GameView latest = clerk.client.latest();
        return new Books(
                clerk.client.status().name().toLowerCase(Locale.ROOT),
                clerk.clockRanBack,
                clerk.outcomes,
                latest.players().stream()
                        .collect(Collectors.toMap(each -> each.getInt("number"), each -> each.getInt("total"))),
                latest.entities("Slip").stream()
                        .map(slip -> slip.getInt("value"))
                        .toList());
    }

    @Override
    public void leave(int number) {
        clerks.get(number).client.close();
    }
}
