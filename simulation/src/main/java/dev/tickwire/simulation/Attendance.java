package dev.tickwire.simulation;

import static java.util.Objects.requireNonNull;

import dev.tickwire.Departure;
import dev.tickwire.Disposal;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Holds a game's hooks to their order: a join, then drops and resumes in turn, one leave, and the dispose last. */
final class Attendance {
    private static final long PRESENT = -1;

    private final Stage stage;

    /** The tick of each seat's drop, by its player's serial. */
    private final Map<Integer, Long> seats = new TreeMap<>();

    private final Map<Integer, Departure.Reason> departures = new HashMap<>();
    private boolean isRunning;

    Attendance(Stage stage) {
        this.stage = stage;
    }

    boolean isRunning() {
        return isRunning;
    }

    boolean isPresent(int serial) {
        return Objects.equals(seats.get(serial), PRESENT);
    }

    /** Returns null for a player that still has its seat. */
    Departure.@Nullable Reason departureOf(int serial) {
        return departures.get(serial);
    }

    void created(Arena<?> arena) {
        if (isRunning) throw new Violation("A second instance was made while the first had room");
        isRunning = true;
        stage.arena = arena;
    }

    void joined(Pawn pawn) {
        stage.note(Deed.JOIN, pawn + " for visitor " + pawn.visitor);
        if (!isRunning) throw new Violation("%s joined after onDispose", pawn);
        for (Pawn other : requireNonNull(stage.arena).cast.seated()) {
            if (other.visitor == pawn.visitor && !isPresent(other.serial))
                throw new Violation(
                        "Visitor %d was given a second seat while that of %s was held", pawn.visitor, other);
        }
        seats.put(pawn.serial, PRESENT);
    }

    void dropped(Pawn pawn, long tick) {
        stage.note(Deed.DROP, pawn);
        if (!isPresent(pawn.serial)) throw new Violation("onDrop came for %s, which was not there", pawn);
        seats.put(pawn.serial, tick);
    }

    void resumed(Pawn pawn) {
        stage.note(Deed.RESUME, pawn);
        Long dropTick = seats.put(pawn.serial, PRESENT);
        if (dropTick == null || dropTick == PRESENT) throw new Violation("onResume came for %s with no drop", pawn);
    }

    void left(Pawn pawn, Departure.Reason reason, long tick) {
        stage.note(Deed.LEAVE, pawn + ": " + reason);
        Long dropTick = seats.remove(pawn.serial);
        if (dropTick == null) throw new Violation("onLeave came for %s, which had no seat", pawn);
        if (reason == Departure.Reason.EXPELLED) throw new Violation("%s was expelled, and had done no wrong", pawn);
        departures.put(pawn.serial, reason);
        if (reason != Departure.Reason.DROPPED) return;
        long heldTicks = dropTick == PRESENT ? 0 : tick - dropTick;
        if (heldTicks < graceTicks())
            throw new Violation("The seat of %s was held for %d ticks of its %d", pawn, heldTicks, graceTicks());
        stage.note(Deed.GRACE_OVER, pawn);
    }

    void disposed(Disposal.Reason reason) {
        stage.note(Deed.DISPOSE, reason);
        if (!isRunning) throw new Violation("onDispose came twice");
        if (!seats.isEmpty()) throw new Violation("onDispose came before the players %s had left", seats.keySet());
        isRunning = false;
    }

    /** Call this after each send, with how many sockets it has served. */
    void requireNoneOverstays(long tick, int viewers) {
        int present = Collections.frequency(seats.values(), PRESENT);
        if (isRunning && viewers > present)
            throw new Violation("A send served %d sockets, and %d seats have one", viewers, present);
        seats.forEach((serial, dropTick) -> {
            if (dropTick != PRESENT && tick - dropTick > graceTicks())
                throw new Violation("The seat of player %d is still held, past its grace", serial);
        });
    }

    private long graceTicks() {
        return (long) stage.rules.graceSeconds() * stage.rules.tickRate();
    }
}
