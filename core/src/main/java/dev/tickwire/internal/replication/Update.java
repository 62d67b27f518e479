package dev.tickwire.internal.replication;

import static java.util.Objects.requireNonNull;

import dev.tickwire.internal.audit.Audit;
import dev.tickwire.internal.model.Ints;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What takes one viewer from what it was last sent to the present, on any wire. One is reused for every viewer. */
public final class Update {
    final Ints gone = new Ints();
    Ints held = new Ints();
    Ints privatePlaces = new Ints();
    Collection<Event> events = List.of();
    List<Parcel> parcels = List.of();

    @Nullable
    Viewer viewer;

    @Nullable
    Rationing rationing;

    @Nullable
    Audit audit;

    int keptCount;
    long urgentBits;
    long tick;
    long nextSendTick;
    long ack;
    long sinceSend;
    boolean hasChanges;
    boolean isFilled;
    boolean isStill;

    /** Returns the instance's tick. */
    public long tick() {
        return tick;
    }

    /** Returns the tick of the next chance to send. */
    public long nextSendTick() {
        return nextSendTick;
    }

    /** Returns the number of the viewer's newest command that has been consumed, or zero. */
    public long ack() {
        return ack;
    }

    /** Returns the send that the viewer's objects are up to date with, which is 0 before its first update. */
    public long sinceSend() {
        return sinceSend;
    }

    /** Returns the places, ascending, that the objects which have left the view had in the last {@link #held}. */
    public Ints gone() {
        return gone;
    }

    /** Returns the slots in view: the instance, the viewer's own player, and the rest in the order that they came. */
    public Ints held() {
        return held;
    }

    /** Returns how many of {@link #held} the viewer already has. The others appear now. */
    public int keptCount() {
        return keptCount;
    }

    /** Tells whether the kept objects' changes are to be sent. If not, their slots must not be read. */
    public boolean hasChanges() {
        return hasChanges;
    }

    public Collection<Event> events() {
        return events;
    }

    public List<Parcel> parcels() {
        return parcels;
    }

    /** Tells whether no object has been left out of the view for lack of room. */
    public boolean isFilled() {
        return isFilled;
    }

    /** Tells whether it is sure to have no object, change, event or parcel, as most of a turn-based game's have none. */
    public boolean isStill() {
        return isStill;
    }

    /** Tells whether a kept object's change is one that a budget could not have held back. */
    public boolean isUrgent(Replica replica) {
        return rationing != null && rationing.isUrgent(replica.slot());
    }

    /** Counts what has been written of events and of urgent changes. */
    public void noteUrgentBits(long bits) {
        urgentBits += bits;
    }

    /** Returns where to charge for each field that is sent, which is null unless someone is watching. */
    public @Nullable Audit audit() {
        return audit;
    }

    public Scope scope() {
        return requireNonNull(viewer).scope;
    }

    /** Returns as much of a held object as the viewer may know. An encoder reads no object's fields in any other way. */
    public Face faceOf(Replica replica) {
        return replica.redaction == null
                ? replica
                : requireNonNull(viewer).standing.faceOf(replica);
    }

    /** Returns the places, ascending, of the kept objects whose changes may not be those that all share, its own aside. */
    public Ints privatePlaces() {
        return privatePlaces;
    }

    /** Tells whether an object that appears now is likely to be among the next update's {@link #privatePlaces}. */
    @SuppressWarnings("ReferenceEquality") // An object's faces are made once.
    public boolean isPrivate(Replica replica) {
        return rationing != null || faceOf(replica) != replica.publicFace();
    }

    /** Tells whether the game has a budget, under which each kept object has a {@link #sinceSendOf} of its own. */
    public boolean isRationed() {
        return rationing != null;
    }

    /** Returns the send since which a kept object's changes are to be sent. It is past every stamp if they are held back. */
    public long sinceSendOf(Replica replica) {
        return rationing == null ? sinceSend : rationing.sinceSendOf(replica.slot());
    }
}
