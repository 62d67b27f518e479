package dev.tickwire.simulation;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes down, from the game's plain objects, how things stand at each of an instance's sends. */
final class Chronicle {
    private final Arena<?> arena;
    private final List<Notice> unsent = new ArrayList<>();
    private Moment upcoming = new Moment();
    private int eventCount;
    private boolean isEnding;
    private @Nullable List<Notice> lastWords;

    Chronicle(Arena<?> arena) {
        this.arena = arena;
    }

    int nextEvent() {
        return eventCount;
    }

    void noteEvent(Record event, Notice.Address address) {
        unsent.add(
                new Notice(eventCount++, event.getClass().getSimpleName(), Plain.fieldsOf(event, arena.cast), address));
    }

    /** Returns the moment that a frame which is being written must show. It is filled in when the tick is over. */
    Moment current() {
        return lastWords == null ? upcoming : Moment.ofKick(arena.tick(), lastWords);
    }

    void kick(Pawn pawn) {
        arena.stage.note(Deed.KICK, pawn);
        lastWords = List.copyOf(unsent);
        arena.seats().kick(pawn, Arena.KICK_CODE, "kicked");
        lastWords = null;
    }

    void end() {
        arena.stage.note(Deed.END, "");
        isEnding = true;
        arena.end("over");
    }

    /** Call this after each tick. It returns null if the tick had no send. */
    @Nullable
    Moment closeTick() {
        if (!isEnding && !arena.stage.rules.isSendTick(arena.tick())) return null;
        Moment moment = upcoming;
        upcoming = new Moment();
        moment.fill(arena, unsent, isEnding);
        unsent.clear();
        return moment;
    }
}
