package dev.tickwire.simulation;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What one run's game, clients and checks share. */
final class Stage {
    final Rules rules;
    final Journal journal;
    final Dice dice;
    final List<Orders> orders = new ArrayList<>();
    final Attendance attendance;

    /** The latest instance. Another is made only when it has ended. */
    @Nullable
    Arena<?> arena;

    /** While it is calm, the game makes no move of its own and cables have no mishaps. */
    boolean isCalm = true;

    private final @Nullable Consumer<String> trace;
    private int lastSerial;

    Stage(Rules rules, Dice dice, Journal journal, @Nullable Consumer<String> trace) {
        this.rules = rules;
        this.dice = dice;
        this.journal = journal;
        this.trace = trace;
        attendance = new Attendance(this);
    }

    int nextSerial() {
        return ++lastSerial;
    }

    void note(Deed deed, Object subject) {
        journal.count(deed);
        trace(() -> deed + " " + subject);
    }

    void trace(Supplier<String> line) {
        if (trace != null) trace.accept(line.get());
    }
}
