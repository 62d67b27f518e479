package dev.tickwire.internal.replication;

import static java.util.Objects.requireNonNull;

import dev.tickwire.internal.model.Ints;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One client's place in replication: what it holds, and what waits for it. */
public final class Viewer {
    final Replica own;
    final Traffic traffic;
    final Format.Encoder encoder;

    /** The number of the first event that was emitted late enough to be for this viewer. */
    final long firstEvent;

    final Ints held = new Ints();
    final ArrayDeque<Event> waitingEvents = new ArrayDeque<>();
    final List<Parcel> waitingParcels = new ArrayList<>();

    final Scope scope;
    final Standing standing;
    final Aliases aliases;

    /** This send's mail, while it waits for {@link Holders} to add to it. */
    final List<Outbox.Addressed> unsorted = new ArrayList<>();

    /** Null unless the game has a budget. */
    @Nullable
    Arrears arrears;

    /** Null unless that has a cap. */
    @Nullable
    Allowance allowance;

    /** Whether any events or parcels wait. Most updates have none, and need not fetch the lists from memory to see it. */
    boolean hasMail;

    int waitingRefusals;
    int lostEvents;
    long lastSend;
    long lastReadyTick;

    /** Whether its last update left no object out for lack of room. */
    boolean isFilled;

    /** Whether its last update left no object out for any reason. */
    boolean hasEverything;

    private long consumed;
    private volatile long acknowledged;
    private volatile long appliedTick;

    Viewer(
            Replica own,
            Scope scope,
            Traffic traffic,
            Format.Encoder encoder,
            long firstEvent,
            long seatedTick,
            long ack) {
        this.own = own;
        this.scope = scope;
        standing = new Standing(own);
        aliases = requireNonNull(own.outlook().aliases);
        this.traffic = traffic;
        this.encoder = encoder;
        this.firstEvent = firstEvent;
        this.lastReadyTick = seatedTick;
        consumed = ack;
        acknowledged = ack;
        held.add(ObjectTable.INSTANCE_SLOT);
    }

    /** Notes that a command has had its turn, whether it was applied or refused. */
    public void consumeCommand(long number) {
        consumed = Math.max(consumed, number);
    }

    /** Returns the number of the newest command that has had its turn. */
    public long consumed() {
        return consumed;
    }

    public void noteDroppedCommands(int count) {
        traffic.droppedCommands += count;
    }

    public void see(Region asked) {
        scope.ask(asked);
    }

    public Traffic traffic() {
        return traffic;
    }

    public Scope scope() {
        return scope;
    }

    public int heldCount() {
        return held.size();
    }

    public Format.Encoder encoder() {
        return encoder;
    }

    /** Returns its own player, and then the other objects that it has been sent and that are still there, in its order. */
    public List<Replica> heldObjects() {
        List<Replica> objects = new ArrayList<>(held.size());
        objects.add(own);
        for (int place = 0; place < held.size(); place++) {
            int slot = held.get(place);
            Replica replica = own.table.find(slot);
            if (replica != null && slot != ObjectTable.INSTANCE_SLOT && slot != own.slot()) objects.add(replica);
        }
        return objects;
    }

    public boolean sharesWorldWith(Replica replica) {
        return replica.isIn(own.table);
    }

    /** Notes the low 32 bits of a tick that the client says it has reached. One other thread may call this. */
    public void noteApplied(long tick) {
        if (appliedTick == 0 || (int) (tick - appliedTick) > 0) appliedTick = tick;
    }

    void add(Outbox.Mail mail) {
        hasMail = true;
        if (mail instanceof Parcel parcel) waitingParcels.add(parcel);
        else waitingEvents.add((Event) mail);
    }

    void clearMail() {
        if (!hasMail) return;
        hasMail = false;
        waitingEvents.clear();
        waitingParcels.clear();
    }

    boolean isReady() {
        return traffic.isReady() && !encoder.isBehind(appliedTick);
    }

    /** Forgets all that it holds, so that its view is filled as a new viewer's is. */
    void startOver() {
        held.resize(1);
        lastSend = 0;
        isFilled = false;
        hasEverything = false;
    }

    /** Returns how many commands the client has been told are consumed. Any thread may ask. */
    public long acknowledged() {
        return acknowledged;
    }

    /** Returns the last tick on which it had room for an update. */
    public long lastReadyTick() {
        return lastReadyTick;
    }

    /** Call this before the ack goes out, because the client may send more as soon as it has it. */
    long acknowledge() {
        if (acknowledged != consumed) acknowledged = consumed;
        return consumed;
    }
}
