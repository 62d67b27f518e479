package dev.tickwire.simulation;

import dev.tickwire.client.Client;
import dev.tickwire.client.Outcome;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** One page's commands. Each must run once at most, in order, on what it named, and its sender must be told the truth. */
final class Orders {
    /** A catalog's netId names no other object for this long after its own has gone, and for the grace besides. */
    private static final int ID_REST_SECONDS = 12;

    /** A seat's first burst holds these, with room to spare for the regions that it asks for. */
    private static final int NEVER_TOO_MANY = 100;

    private static final class Entry {
        final @Nullable Life crate;
        final @Nullable Life pawn;
        boolean hasRun;

        Entry(@Nullable Life crate, @Nullable Life pawn) {
            this.crate = crate;
            this.pawn = pawn;
        }
    }

    private record Answer(int number, Outcome outcome) {}

    private final Stage stage;
    private final Dialect dialect;
    private final int book;
    private final int visitor;

    /** How many the seat's earlier pages sent. Its rate outlasts a reload. */
    private final int inherited;

    private final List<Entry> entries = new ArrayList<>();
    private final Queue<Answer> answers = new ArrayDeque<>();
    private int lastRun = -1;
    private int answered;
    private int settled;
    private int settledAsRun;

    Orders(Stage stage, Dialect dialect, int visitor) {
        this.stage = stage;
        this.dialect = dialect;
        this.visitor = visitor;
        book = stage.orders.size();
        inherited = stage.orders.stream()
                .filter(earlier -> earlier.visitor == visitor)
                .mapToInt(earlier -> earlier.entries.size())
                .sum();
        stage.orders.add(this);
    }

    static boolean isToBeRefused(int number) {
        return number % 7 == 3;
    }

    static String reasonFor(int number) {
        return "not " + number;
    }

    boolean areSettled() {
        return settled == entries.size();
    }

    /** Returns how many of those that the client has been answered for have reached the game. */
    int settledAsRun() {
        return settledAsRun;
    }

    /** Sends one that names two objects by the ids that the client has for them. */
    @SuppressWarnings("FutureReturnValueIgnored") // The answers are judged with each frame.
    void send(Client client, String command, @Nullable Sighting crate, @Nullable Sighting pawn) {
        int number = entries.size();
        entries.add(new Entry(crate == null ? null : crate.life(), pawn == null ? null : pawn.life()));
        client.send(command, Map.of("book", book, "number", number, "crate", idOf(crate), "pawn", idOf(pawn)))
                .thenAccept(outcome -> {
                    answered++;
                    answers.add(new Answer(number, outcome));
                });
    }

    private static int idOf(@Nullable Sighting sighting) {
        return sighting == null ? 0 : sighting.object().getInt("id");
    }

    /** The game calls this. */
    void noteRun(Arena.Order order, Pawn sender, Cast cast) {
        int number = order.number();
        if (sender.visitor != visitor) throw new Violation("Visitor %d's command ran as %s", visitor, sender);
        if (number <= lastRun)
            throw new Violation("Visitor %d's command %d ran after its command %d", visitor, number, lastRun);
        if (number < settled) throw new Violation("Visitor %d's command %d ran after it was answered", visitor, number);
        lastRun = number;
        Entry entry = entries.get(number);
        entry.hasRun = true;
        requireBound(entry.crate, order.crate(), sender, cast);
        requireBound(entry.pawn, order.pawn(), sender, cast);
    }

    private void requireBound(@Nullable Life named, @Nullable Piece bound, Pawn sender, Cast cast) {
        boolean isRight;
        if (named == null) {
            isRight = bound == null;
        } else if (bound == null) {
            isRight = named.isOver() || !named.piece.shows(sender.team);
            stage.journal.count(Case.COMMAND_NAMED_THE_LOST, dialect);
        } else {
            long restTicks = (long) (ID_REST_SECONDS + stage.rules.graceSeconds()) * stage.rules.tickRate();
            boolean hasLapsed = dialect == Dialect.CATALOG && cast.tick() - restTicks >= named.endTick;
            isRight = hasLapsed || (bound.equals(named.piece) && bound.shows(sender.team));
        }
        if (!isRight)
            throw new Violation("Visitor %d's command named %s, and the game was given %s", visitor, named, bound);
    }

    /** Judges the outcomes that the client has given since the last call. */
    void judgeAnswers(boolean hasEnded) {
        for (Answer answer = answers.poll(); answer != null; answer = answers.poll()) {
            if (answer.number != settled)
                throw new Violation("Command %d was answered before %d", answer.number, settled);
            boolean hasRun = entries.get(settled).hasRun;
            Outcome outcome = answer.outcome;
            if (outcome.status() == Outcome.Status.LOST && hasEnded) {
                // What was on its way may still run, so it stays unsettled.
                answers.clear();
                return;
            }
            if (!isTruthful(outcome, hasRun))
                throw new Violation(
                        "Command %d %s, and was answered with %s", settled, hasRun ? "ran" : "never ran", outcome);
            stage.journal.count(outcome.ok() ? Case.COMMAND_APPLIED : Case.COMMAND_REFUSED, dialect);
            if (hasRun) settledAsRun++;
            if (++settled % 256 == 0) stage.journal.count(Case.ACK_WRAPPED, dialect);
        }
    }

    /** Call this when the client has ended, which must leave no caller waiting. */
    void requireAllAnswered() {
        if (answered < entries.size())
            throw new Violation("Visitor %d sent %d commands, and %d were answered", visitor, entries.size(), answered);
    }

    /** Only a rate may keep a command from the game, and none does within the first burst. */
    private boolean isTruthful(Outcome outcome, boolean hasRun) {
        boolean isRefused = outcome.status() == Outcome.Status.REFUSED;
        if (!hasRun)
            return isRefused
                    && outcome.reason().startsWith("too many commands")
                    && inherited + settled >= NEVER_TOO_MANY;
        return isToBeRefused(settled) ? isRefused && outcome.reason().equals(reasonFor(settled)) : outcome.ok();
    }
}
