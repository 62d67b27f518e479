package dev.tickwire.testkit;

import static dev.tickwire.Sync.Role.TICK;
import static dev.tickwire.Sync.Role.X;
import static dev.tickwire.Sync.Role.Y;

import dev.tickwire.Arrival;
import dev.tickwire.Command;
import dev.tickwire.Creation;
import dev.tickwire.Departure;
import dev.tickwire.Disposal;
import dev.tickwire.Drain;
import dev.tickwire.Entity;
import dev.tickwire.Game;
import dev.tickwire.Identity;
import dev.tickwire.Instance;
import dev.tickwire.MaxSize;
import dev.tickwire.Player;
import dev.tickwire.Range;
import dev.tickwire.Refusal;
import dev.tickwire.Sync;
import dev.tickwire.math.Vec2;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A game that has a little of everything, and tells a witness of each of its hooks. */
final class Hall extends Instance<Hall.Join, Hall.Guest> {
    enum Mood {
        CALM,
        WILD
    }

    record Join(@MaxSize(bytes = 16) String name) {}

    record Nothing() {}

    record Step(Mood mood, float pace, Nothing nothing) {}

    record Note(
            Lamp lamp,
            @Sync(as = TICK) long at,
            @MaxSize(items = 3) List<Step> steps,
            @Range(min = 0, max = 100, decimals = 1) Vec2 spot,
            @MaxSize(bytes = 16) String text,
            @MaxSize(items = 2) Map<Mood, @Nullable Step> plans,
            @Nullable Integer floor,
            boolean isUrgent) {}

    record Sign(String title, List<Integer> floors) {}

    static final class Guest extends Player {
        @Sync @MaxSize(bytes = 16) String name;
        @Sync(as = X) int x;
        @Sync(as = Y) int y;
        @Sync int rolled;

        int rolls;
        Identity identity;
    }

    /** An event refers to it, so it has an id. */
    static final class Lamp extends Entity {
        @Sync int serial;
    }

    /** Nothing refers to it, so on the packed wire it has none. */
    static final class Moth extends Entity {
        @Sync(as = X) int x;
        @Sync(as = Y) int y;
        @Sync int serial;
    }

    static final class Ghost extends Entity {
        @Sync int serial;

        boolean shows;

        @Override
        protected boolean visibleTo(Player viewer) {
            return shows;
        }
    }

    final List<Note> notes = new ArrayList<>();
    private final Consumer<String> witness;

    Hall(Consumer<String> witness) {
        this.witness = witness;
    }

    static Game.Builder<Join> game() {
        return game(hook -> {});
    }

    static Game.Builder<Join> game(Consumer<String> witness) {
        return Game.builder("hall", Hall.class, () -> new Hall(witness))
                .entities(Lamp.class, Moth.class, Ghost.class)
                .events(Note.class)
                .tickRate(60)
                .sendRate(20);
    }

    @Override
    protected void onCreate(Creation creation) {
        witness.accept("create");
    }

    @Override
    protected Guest onJoin(Arrival<Join> arrival) {
        Guest guest = new Guest();
        guest.name = arrival.fields().name();
        guest.identity = arrival.identity();
        if (guest.name.isEmpty()) throw new Refusal(4200, "give a name");
        witness.accept("join " + guest.name);
        return guest;
    }

    @Override
    protected void onDrop(Guest guest) {
        witness.accept("drop " + guest.name);
    }

    @Override
    protected void onResume(Guest guest) {
        witness.accept("resume " + guest.name);
    }

    @Override
    protected void onLeave(Guest guest, Departure departure) {
        witness.accept("leave " + guest.name + " " + departure.reason());
    }

    @Override
    protected void onDrain(Drain drain) {
        witness.accept("drain");
    }

    @Override
    protected void onDispose(Disposal disposal) {
        witness.accept("dispose " + disposal.reason());
    }

    @Command
    void roll(Guest guest) {
        witness.accept("roll " + guest.name);
        guest.rolled = random().nextInt();
        if (++guest.rolls % 3 == 0) throw new Refusal("unlucky " + guest.rolls);
    }

    @Command(roles = "crier")
    void cry(Guest guest) {}

    @Command
    void post(Guest guest, Note note) {
        notes.add(note);
        events().toAll(note);
    }
}
