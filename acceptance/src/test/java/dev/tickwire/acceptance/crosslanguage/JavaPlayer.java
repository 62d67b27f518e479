package dev.tickwire.acceptance.crosslanguage;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tickwire.acceptance.Plain;
import dev.tickwire.acceptance.Plain.Thing;
import dev.tickwire.acceptance.crosslanguage.NodeClients.Outcome;
import dev.tickwire.acceptance.crosslanguage.Type.Struct;
import dev.tickwire.client.GameObject;
import dev.tickwire.client.GameView;
import dev.tickwire.internal.client.Address;
import dev.tickwire.internal.client.Destination;
import dev.tickwire.internal.client.Link;
import dev.tickwire.internal.client.Protocol;
import dev.tickwire.internal.client.Session;
import dev.tickwire.internal.client.Settings;
import dev.tickwire.internal.client.Surroundings;
import dev.tickwire.internal.client.Timers;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;

/** The real Java client, in a match's virtual time. It keeps what it sends and what it is told. */
final class JavaPlayer implements Link, Timers {
    /** Stalls are part of every match, and must not pass for a dead link. */
    private static final Duration PATIENCE = Duration.ofDays(1);

    final Session session;
    final List<byte[]> sent = new ArrayList<>();
    final List<Thing> events = new ArrayList<>();
    final List<Outcome> outcomes = new ArrayList<>();

    private final Match match;
    private final Blueprint blueprint;
    private Listener listener;

    /** A client with a link has one alarm at a time. */
    private Runnable alarm;

    private long alarmMillis;

    JavaPlayer(Match match, Protocol protocol, List<String> eventTypes, Object join) {
        this.match = match;
        blueprint = match.blueprint;
        Settings settings = new Settings(
                Address.parse("ws://scripted.test/game"), Destination.ANYWHERE, () -> "", false, PATIENCE, PATIENCE);
        session = new Session(protocol, settings, Surroundings.inline(this::open, this, new SplittableRandom(0)));
        for (String type : eventTypes) session.on(type, event -> events.add(new Thing(type, Plain.of(event))));
        assertThat(session.connectAsync(Plain.params(join))).isNotDone();
    }

    @SuppressWarnings("FutureReturnValueIgnored")
    void command(String name, Object params) {
        session.send(name, Plain.params(params))
                .thenAccept(outcome -> outcomes.add(new Outcome(outcome.ok(), outcome.ok() ? null : outcome.reason())));
    }

    void receive(byte[] message) {
        listener.receive(message);
        assertThat(session.closed().getNow(null)).as("Java's closing").isNull();
    }

    /** Returns the instance, the client's own player, and then the rest. */
    List<Thing> things() {
        GameView latest = session.latest();
        List<Thing> things = new ArrayList<>(List.of(new Thing("instance", Plain.of(latest.instance()))));
        List<GameObject> objects = new ArrayList<>(latest.players());
        for (Struct type : blueprint.entities()) objects.addAll(latest.entities(type.name()));
        for (GameObject object : objects) things.add(new Thing(object.type(), Plain.of(object)));
        return things;
    }

    void ringAlarm() {
        if (millis() >= alarmMillis) alarm.run();
    }

    private Link open(Link.Request request, Listener opened) {
        listener = opened;
        send(request.hello());
        return this;
    }

    @Override
    public long millis() {
        return match.ticks() * 1000 / blueprint.tickRate();
    }

    @Override
    public Alarm after(long millis, Runnable task) {
        alarm = task;
        alarmMillis = millis() + millis;
        return () -> alarmMillis = Long.MAX_VALUE;
    }

    @Override
    public void send(byte[] message) {
        sent.add(message);
    }

    @Override
    public void close(int code) {}
}
