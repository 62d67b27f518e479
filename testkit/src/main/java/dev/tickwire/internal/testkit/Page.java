package dev.tickwire.internal.testkit;

import static java.util.Objects.requireNonNull;

import dev.tickwire.Entity;
import dev.tickwire.Player;
import dev.tickwire.client.Client;
import dev.tickwire.client.GameObject;
import dev.tickwire.client.Status;
import dev.tickwire.client.Wire;
import dev.tickwire.internal.client.Address;
import dev.tickwire.internal.client.CatalogCache;
import dev.tickwire.internal.client.CatalogProtocol;
import dev.tickwire.internal.client.Greeting;
import dev.tickwire.internal.client.Link;
import dev.tickwire.internal.client.Outline;
import dev.tickwire.internal.client.PackedProtocol;
import dev.tickwire.internal.client.Protocol;
import dev.tickwire.internal.client.Session;
import dev.tickwire.internal.client.Settings;
import dev.tickwire.internal.client.Surroundings;
import dev.tickwire.internal.engine.Insight;
import dev.tickwire.internal.engine.Parting;
import dev.tickwire.internal.wire.CloseCode;
import dev.tickwire.internal.wire.Schema;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/** One real client, as a page has from its loading to its unloading, and the links that it opens. */
public final class Page {
    /** An event, and what makes a record of it. */
    public record Heard(GameObject event, Records.Reader reader) {}

    /** What a player's pages have been sent, one after another. */
    public record Log(List<byte[]> messages, List<Heard> events) {}

    public final Client client;
    public final Log log;

    private final VirtualServer server;
    private final Profile profile;
    private final SplittableRandom random;
    private final Protocol protocol;
    private final Alarms alarms;
    private final List<GameObject> freshEvents = new ArrayList<>();
    private @Nullable Loopback link;
    private @Nullable Sightings sightings;
    private Insight.@Nullable Sight lastSight;
    private long clockZero;
    private boolean awaitsThreads;
    private boolean isUpdated;
    private boolean hasNewcomers;

    public Page(VirtualServer server, Profile profile, SplittableRandom random) {
        this(server, profile, random, protocolFor(server, profile), new Log(new ArrayList<>(), new ArrayList<>()));
    }

    private Page(VirtualServer server, Profile profile, SplittableRandom random, Protocol protocol, Log log) {
        this.server = server;
        this.profile = profile;
        this.random = random;
        this.protocol = protocol;
        this.log = log;
        alarms = new Alarms(server.time);
        Settings settings = new Settings(
                Address.parse("ws://game.test/" + server.model.settings().name()),
                profile.destination(),
                profile.token(),
                true,
                Settings.DEFAULT_TIMEOUT,
                Settings.DEFAULT_SILENCE);
        client = new Session(protocol, settings, Surroundings.inline(this::open, alarms, random));
        client.onUpdate(view -> isUpdated = true);
        client.onClose(closing -> {
            if (client.status() == Status.FAILED) server.fail(new AssertionError("A client failed: " + closing));
        });
    }

    private static Protocol protocolFor(VirtualServer server, Profile profile) {
        if (profile.wire() == Wire.PACKED) return new PackedProtocol(server.model.schema());
        return new CatalogProtocol(new Greeting(profile.kind(), 0), new CatalogCache());
    }

    /** With {@code awaitsThreads}, the test is blocked, so only another thread can settle an admission. */
    @SuppressWarnings("FutureReturnValueIgnored") // The status tells how it went.
    public void connect(Map<String, ?> join, boolean awaitsThreads) {
        this.awaitsThreads = awaitsThreads;
        client.connectAsync(join);
    }

    public boolean hasPlayed() {
        return lastSight != null;
    }

    public boolean isDropped() {
        return alarms.isMuted();
    }

    public void drop() {
        cut(Parting.LINK_LOST);
    }

    public void resume() {
        awaitsThreads = true;
        alarms.ringAll();
    }

    public boolean mayHaveSeat() {
        return hasPlayed() && !client.status().isFinal();
    }

    /** Unloads this page, and returns the next, which claims the seat if this one may still have it. */
    public Page reload() {
        boolean claims = mayHaveSeat();
        cut(Parting.byClose(CloseCode.SERVER_STOPPING));
        client.close();
        return new Page(server, profile, random, claims ? protocol.heir() : protocolFor(server, profile), log);
    }

    public Player player() {
        return (Player) sight().held().get(0).entity();
    }

    public Optional<GameObject> find(Entity entity) {
        return sightings == null || !hasPlayed() ? Optional.empty() : sightings.find(client.latest(), entity);
    }

    public Records.Writer writer() {
        return new Records.Writer(entity -> sight().insight().referenceTo(entity), clockZero);
    }

    private Insight.Sight sight() {
        if (lastSight == null) throw new IllegalStateException("This client has had no seat.");
        return lastSight;
    }

    private void cut(Parting parting) {
        alarms.mute();
        if (link != null) link.cut(parting);
    }

    private Link open(Link.Request request, Link.Listener listener) {
        link = new Loopback(server, profile, listener, this::deliver, awaitsThreads || hasPlayed());
        link.open(request);
        return link;
    }

    private void deliver(Link.Listener listener, byte[] message, Insight.@Nullable Sight sight) {
        log.messages().add(message);
        listener.receive(message);
        Outline outline = protocol.outline();
        if (outline == null) return;
        if (sightings == null) sightings = listenTo(outline);
        if (isUpdated) noteUpdate(sightings, requireNonNull(sight));
    }

    private Sightings listenTo(Outline outline) {
        for (String type : outline.eventTypes()) {
            if (!type.equals(Schema.REFUSED)) client.on(type, event -> freshEvents.add((GameObject) event));
        }
        for (String type : outline.entityTypes()) client.onAppear(type, object -> hasNewcomers = true);
        client.onAppear(Schema.PLAYER, object -> hasNewcomers = true);
        return new Sightings(profile.wire(), outline.entityTypes());
    }

    private void noteUpdate(Sightings seen, Insight.Sight sight) {
        if (!hasPlayed()) clockZero = sight.tick() - client.latest().tick();
        if (hasNewcomers || !hasPlayed()) seen.note(client.latest(), sight.held());
        for (GameObject event : freshEvents)
            log.events().add(new Heard(event, new Records.Reader(seen.byReference()::get, clockZero)));
        freshEvents.clear();
        lastSight = sight;
        isUpdated = false;
        hasNewcomers = false;
    }
}
