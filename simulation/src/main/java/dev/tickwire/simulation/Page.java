package dev.tickwire.simulation;

import static java.util.Objects.requireNonNull;

import dev.tickwire.Departure;
import dev.tickwire.client.Client;
import dev.tickwire.client.Closing;
import dev.tickwire.client.GameObject;
import dev.tickwire.client.GameView;
import dev.tickwire.client.Status;
import dev.tickwire.internal.client.Address;
import dev.tickwire.internal.client.Destination;
import dev.tickwire.internal.client.Link;
import dev.tickwire.internal.client.Protocol;
import dev.tickwire.internal.client.Session;
import dev.tickwire.internal.client.Settings;
import dev.tickwire.internal.client.Surroundings;
import dev.tickwire.internal.wire.CloseCode;
import dev.tickwire.math.Vec2;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One real client, from its first hello to its end, across any number of cables. */
final class Page {
    final Dialect dialect;
    final Client client;
    final Likeness likeness;
    final Orders orders;

    /** What it showed at its last check, on whichever link. */
    Collection<Sighting> lastHeld = List.of();

    private final Simulation simulation;
    private final Stage stage;
    private final int visitor;
    private final boolean spectates;
    private final Protocol protocol;
    private final List<Cable> cables = new ArrayList<>();
    private final List<GameObject> events = new ArrayList<>();
    private @Nullable Inspector inspector;
    private Horizon.@Nullable Area area;
    private int unsettledAreas;
    private boolean isListening;
    private boolean isUpdated;
    private boolean isLeaving;

    /** Its player's, or zero before it or the page that it reloads has had state. */
    private int serial;

    /** How many orders earlier pages had had run, or null until this one has state. */
    private @Nullable Integer inheritedOrders;

    Page(Simulation simulation, int visitor, Dialect dialect, boolean spectates, Protocol protocol) {
        this.simulation = simulation;
        this.visitor = visitor;
        this.dialect = dialect;
        this.spectates = spectates;
        this.protocol = protocol;
        stage = simulation.stage;
        likeness = new Likeness(stage, dialect);
        orders = new Orders(stage, dialect, visitor);
        Duration patience = Duration.ofMillis(stage.dice.among(List.of(2500, 5000, 15_000)));
        Settings settings = new Settings(
                Address.parse("ws://game.test/arena"),
                new Destination("", spectates),
                () -> "",
                true,
                patience,
                patience);
        client = new Session(
                protocol, settings, Surroundings.inline(this::dial, simulation.server.time, stage.dice.random.split()));
        client.onUpdate(view -> isUpdated = true);
        // The client would only log what a listener throws.
        client.onClose(closing -> simulation.server.time.soon(() -> judgeEnd(closing)));
    }

    @SuppressWarnings("FutureReturnValueIgnored") // Its end is judged as it closes.
    void connect() {
        client.connectAsync(Map.of("visitor", visitor));
    }

    void leave() {
        stage.trace(() -> this + " leaves");
        isLeaving = true;
        client.close();
    }

    /** A reloaded page keeps its region on the catalog wire, so the checks must know which that is. */
    boolean canReload() {
        return hasState() && unsettledAreas == 0;
    }

    /** Vanishes, and returns the page that is to claim its seat. */
    Page reload(boolean tellsServer) {
        // What it has sent but not delivered goes with it, on whichever link.
        for (Cable cable : cables) cable.sever(tellsServer);
        leave();
        Page heir = new Page(simulation, visitor, dialect, spectates, protocol.heir());
        heir.serial = serial;
        heir.area = area;
        return heir;
    }

    boolean hasState() {
        return inheritedOrders != null && !client.status().isFinal();
    }

    int serial() {
        return serial;
    }

    Cable cable() {
        return cables.get(cables.size() - 1);
    }

    Inspector inspector() {
        return requireNonNull(inspector);
    }

    Horizon.@Nullable Area area() {
        return area;
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The frame that acknowledges it is the first to go by it.
    void askToSee(Horizon.Area asked) {
        stage.trace(() -> this + " asks to see " + asked);
        Vec2 middle = asked.middle();
        unsettledAreas++;
        client.setRegion(
                        middle.x() - asked.halfWidth(),
                        middle.y() - asked.halfHeight(),
                        middle.x() + asked.halfWidth(),
                        middle.y() + asked.halfHeight())
                .thenAccept(outcome -> {
                    unsettledAreas--;
                    if (outcome.ok()) area = asked;
                });
    }

    /** Returns its own player, and then all else that it shows. */
    List<GameObject> objects() {
        GameView latest = client.latest();
        List<GameObject> objects = new ArrayList<>();
        if (spectates) objects.add(latest.me());
        objects.addAll(latest.players());
        for (String type : requireNonNull(protocol.outline()).entityTypes()) objects.addAll(latest.entities(type));
        return objects;
    }

    /** Call this after each message. It tells whether that brought a frame. */
    boolean takeUpdate() {
        if (!isListening && protocol.outline() != null) {
            isListening = true;
            for (String type : List.of("Signal", "Chime")) client.on(type, event -> events.add((GameObject) event));
        }
        boolean was = isUpdated;
        isUpdated = false;
        return was;
    }

    List<GameObject> takeEvents() {
        List<GameObject> taken = List.copyOf(events);
        events.clear();
        return taken;
    }

    /** Call this for each link's first frame. */
    void noteSeated(Moment moment) {
        GameObject me = client.latest().me();
        Moment.Outlook outlook = moment.outlooks.get(me.getInt("serial"));
        if (outlook == null || outlook.pawn().visitor != visitor)
            throw new Violation("It plays as %s, which is not its own", me);
        if (serial != 0 && serial != outlook.pawn().serial)
            throw new Violation("It was player %d, and has come back as %s", serial, outlook.pawn());
        if (serial != 0) stage.journal.count(inheritedOrders == null ? Case.RELOADED : Case.RESUMED, dialect);
        if (spectates) stage.journal.count(Case.SPECTATED, dialect);
        serial = outlook.pawn().serial;
        if (inheritedOrders == null) inheritedOrders = me.getInt("ordersRun");
    }

    /** An ack comes with the state that its commands made, and neither before nor after. */
    void checkOrders() {
        orders.judgeAnswers(false);
        int shown = client.latest().me().getInt("ordersRun") - requireNonNull(inheritedOrders);
        if (shown != orders.settledAsRun())
            throw new Violation(
                    "It shows the effect of %d commands, and has the answers to %d", shown, orders.settledAsRun());
    }

    private Link dial(Link.Request request, Link.Listener listener) {
        inspector = new Inspector(stage, this, cables.size());
        Cable cable = new Cable(stage, simulation.server, dialect, listener, inspector);
        stage.trace(() -> inspector + " dials");
        if (serial != 0 && !cables.isEmpty()) cable.succeed(cable());
        cables.add(cable);
        simulation.cables.add(cable);
        cable.open(request);
        return cable;
    }

    /** A client ends only when it has asked to, has never had a seat, or has lost it for a reason that the game knows. */
    private void judgeEnd(Closing closing) {
        stage.trace(() -> this + " has ended with " + closing);
        orders.judgeAnswers(true);
        Departure.Reason departure = stage.attendance.departureOf(serial);
        boolean isRight = switch (closing.code()) {
            case CloseCode.NORMAL -> isLeaving || serial == 0 || departure == Departure.Reason.INSTANCE_ENDED;
            case Arena.KICK_CODE -> serial == 0 || departure == Departure.Reason.KICKED;
            case CloseCode.SEAT_GONE -> serial == 0 || departure != null;
            case CloseCode.LINK_LOST, CloseCode.SILENT, CloseCode.TRY_LATER -> inheritedOrders == null;
            case CloseCode.NOT_FOUND -> spectates && serial == 0;
            default -> false;
        };
        if (!isRight || client.status() == Status.FAILED)
            throw new Violation("%s has ended as %s, with %s", this, client.status(), closing);
        if (client.status() == Status.SEAT_LOST) stage.journal.count(Case.SEAT_LOST, dialect);
    }

    @Override
    public String toString() {
        return "visitor " + visitor + " (" + dialect + ")";
    }
}
