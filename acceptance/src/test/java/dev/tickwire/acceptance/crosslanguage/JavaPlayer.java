package dev.tickwire.acceptance.crosslanguage;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tickwire.acceptance.Plain;
import dev.tickwire.acceptance.Plain.Thing;
import dev.tickwire.acceptance.crosslanguage.NodeClients.Outcome;
import dev.tickwire.acceptance.crosslanguage.Type.Struct;
import dev.tickwire.client.GameObject;
import dev.tickwire.client.Snapshot;
import dev.tickwire.internal.client.CatalogProtocol;
import dev.tickwire.internal.client.Greeting;
import dev.tickwire.internal.client.Link;
import dev.tickwire.internal.client.Session;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongSupplier;

/** The real Java client on the catalog wire, in a match's virtual time. It keeps what it sends and what it is told. */
final class JavaPlayer implements Link {
    final Session session;
    final List<byte[]> sent = new ArrayList<>();
    final List<Thing> events = new ArrayList<>();
    final List<Outcome> outcomes = new ArrayList<>();

    private final Blueprint blueprint;

    JavaPlayer(Match match, Object join) {
        blueprint = match.blueprint;
        LongSupplier nanos = () -> match.ticks() * 1_000_000_000 / blueprint.tickRate();
        session = new Session(
                new CatalogProtocol(new Greeting("", "", 0), match.catalogs, nanos),
                this,
                Runnable::run,
                Runnable::run);
        for (Struct type : blueprint.events())
            session.on(type.name(), event -> events.add(new Thing(type.name(), Plain.of(event))));
        assertThat(session.connectAsync(Plain.params(join))).isNotDone();
    }

    @SuppressWarnings("FutureReturnValueIgnored")
    void command(String name, Object params) {
        session.send(name, Plain.params(params))
                .thenAccept(outcome -> outcomes.add(new Outcome(outcome.ok(), outcome.ok() ? null : outcome.reason())));
    }

    void receive(byte[] message) {
        session.receive(message);
        assertThat(session.closed().getNow(null)).as("Java's closing").isNull();
    }

    /** Returns the instance, the client's own player, and then the rest. */
    List<Thing> things() {
        Snapshot latest = session.latest();
        List<Thing> things = new ArrayList<>(List.of(new Thing("instance", Plain.of(latest.instance()))));
        List<GameObject> objects = new ArrayList<>(latest.players());
        for (Struct type : blueprint.entities()) objects.addAll(latest.entities(type.name()));
        for (GameObject object : objects) things.add(new Thing(object.type(), Plain.of(object)));
        return things;
    }

    @Override
    public void open(Session opened, byte[] hello) {
        send(hello);
    }

    @Override
    public void send(byte[] message) {
        sent.add(message);
    }

    @Override
    public void close(int code) {}
}
