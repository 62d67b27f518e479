package dev.tickwire.internal.engine;

import dev.tickwire.internal.model.Settings;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The count of an instance's seats, which any thread may take from. A join counts from the moment that it is posted, so
 * that no two threads give out the last seat.
 */
public final class Occupancy {
    /** The grounds on which a join has been let through. */
    enum Claim {
        /** It made the instance. */
        FOUNDER,
        RESERVED,
        /** It has yet to be {@linkplain #confirm confirmed}. */
        WALK_IN,
        SPECTATOR
    }

    /** The counts at one moment. Players include held and reserved seats. */
    public record Count(int players, int seats, int spectators, boolean isLocked, boolean hasEnded) {
        public boolean isOpen() {
            return players < seats && !isLocked && !hasEnded;
        }
    }

    private final int maxSpectators;
    private final Runnable onOpening;
    private final Runnable onChange;
    private final Set<String> reserved;
    private int seats;
    /** The seats that are certain, reserved ones included. */
    private int confirmed;

    private int unconfirmed;
    private int spectators;
    private boolean needsFounder;
    private boolean awaitsFirst;
    private boolean isKeptEmpty;
    private boolean isWaitOver;
    private boolean isLocked;
    private boolean hasEnded;

    Occupancy(Settings settings, Charter charter, Runnable onOpening, Runnable onChange) {
        this.onChange = onChange;
        this.onOpening = onOpening;
        seats = settings.seats();
        maxSpectators = settings.seating().spectators();
        reserved = new HashSet<>(charter.reserved());
        confirmed = reserved.size();
        Charter.Guests guests = charter.guests();
        needsFounder = guests == null;
        awaitsFirst = guests != null;
        isKeptEmpty = guests != null && guests.isKeptEmpty();
    }

    public synchronized Count count() {
        return new Count(confirmed + unconfirmed, seats, spectators, isLocked, hasEnded);
    }

    public synchronized boolean isReservedFor(@Nullable String id) {
        return !hasEnded && reserved.contains(id);
    }

    /** Returns the identities whose seats are still kept. */
    public synchronized Set<String> reserved() {
        return hasEnded ? Set.of() : Set.copyOf(reserved);
    }

    /** Returns null if there is no room. */
    synchronized @Nullable Claim tryClaim(Entrant entrant) {
        if (hasEnded) return null;
        onChange.run();
        if (entrant.isSpectator()) {
            if (spectators == maxSpectators) return null;
            spectators++;
            return Claim.SPECTATOR;
        }
        if (reserved.remove(entrant.seatHolderId())) return Claim.RESERVED;
        if (needsFounder) {
            needsFounder = false;
            confirmed++;
            return Claim.FOUNDER;
        }
        if (!count().isOpen()) return null;
        unconfirmed++;
        return Claim.WALK_IN;
    }

    synchronized void end() {
        hasEnded = true;
        onChange.run();
    }

    // The rest runs on the instance's thread.

    /** Tells whether a claim holds at its turn, since the game may have locked or shrunk. One that doesn't is over. */
    synchronized boolean confirm(Claim claim) {
        if (claim != Claim.WALK_IN) return true;
        unconfirmed--;
        boolean holds = !isLocked && confirmed < seats;
        if (holds) confirmed++;
        else noteOpening();
        return holds;
    }

    synchronized void noteJoined(Claim claim) {
        if (claim != Claim.SPECTATOR) awaitsFirst = false;
    }

    /** Undoes a confirmed claim whose join has come to nothing. A reserved seat is kept for another try. */
    synchronized void withdraw(Claim claim, Entrant entrant) {
        if (claim == Claim.RESERVED && !isWaitOver) reserved.add(entrant.seatHolderId());
        else release(claim == Claim.SPECTATOR);
        onChange.run();
    }

    synchronized void release(boolean isSpectator) {
        if (isSpectator) spectators--;
        else confirmed--;
        noteOpening();
    }

    /** Frees the reserved seats that nobody has come for. */
    synchronized void stopWaiting() {
        confirmed -= reserved.size();
        reserved.clear();
        awaitsFirst = false;
        isWaitOver = true;
        noteOpening();
    }

    /** For when nobody new can come. */
    synchronized void stopKeeping() {
        isKeptEmpty = false;
        stopWaiting();
    }

    synchronized void setLocked(boolean locked) {
        isLocked = locked;
        noteOpening();
    }

    synchronized void resize(int count) {
        seats = count;
        noteOpening();
    }

    synchronized boolean endIfEmpty() {
        if (confirmed + unconfirmed == 0 && !awaitsFirst && !isKeptEmpty) end();
        return hasEnded;
    }

    private void noteOpening() {
        onOpening.run();
        onChange.run();
    }
}
