package dev.tickwire.simulation;

import static java.util.Objects.requireNonNull;

import dev.tickwire.Game;
import dev.tickwire.internal.client.CatalogCache;
import dev.tickwire.internal.session.Venue;
import dev.tickwire.internal.testkit.VirtualServer;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One game's real server and its clients in virtual time, with every check running. A seed or a test directs it. */
final class Simulation {
    private static final long NANOS_PER_SECOND = 1_000_000_000;

    /** Enough for the longest wait before a retry, a silent socket's deadline and the longest grace, twice over. */
    private static final int PATIENCE_MILLIS = 150_000;

    final Stage stage;
    final VirtualServer server;
    final List<Page> pages = new ArrayList<>();
    final List<Cable> cables = new ArrayList<>();

    private final CatalogCache catalogs = new CatalogCache();
    private long serverTicks;
    private @Nullable Arena<?> recordedArena;
    private long recordedTick;

    /** A game that is defined once, for any number of runs, one at a time. */
    static final class Definition {
        final Rules rules;
        private final Game game;
        private @Nullable Stage stage;

        Definition(Rules rules) {
            this.rules = rules;
            game = rules.define(() -> requireNonNull(stage));
        }
    }

    /** @param trace takes a line for each thing that happens */
    Simulation(Definition definition, long seed, Journal journal, @Nullable Consumer<String> trace) {
        Dice dice = new Dice(seed);
        server = new VirtualServer(definition.game, dice.random.split(), Venue.USUAL_INBOUND_BYTES_PER_SECOND);
        stage = new Stage(
                definition.rules,
                dice.split(),
                journal,
                trace == null ? null : line -> trace.accept(timestamp() + line));
        definition.stage = stage;
        recordNextTick();
    }

    Page join(Dialect dialect, boolean spectates) {
        return open(
                new Page(this, pages.size(), dialect, spectates, dialect.newProtocol(server.model.schema(), catalogs)));
    }

    Page open(Page page) {
        pages.add(page);
        page.connect();
        return page;
    }

    List<Page> openPages() {
        return pages.stream().filter(page -> !page.client.status().isFinal()).toList();
    }

    void runFor(long millis) {
        server.runUntilNanos(TimeUnit.MILLISECONDS.toNanos(server.time.millis() + millis));
    }

    /** Lets the game and the links calm down, and requires every client that is left to come to equal the game. */
    void converge() {
        stage.isCalm = true;
        stage.trace(() -> "All is calm");
        Arena<?> last = stage.arena;
        long calmTick = last == null ? 0 : last.tick();
        for (Page page : openPages()) {
            await(
                    () -> page.client.status().isFinal()
                            || (page.orders.areSettled()
                                    && page.inspector().lastExactTick()
                                            > (Objects.equals(stage.arena, last) ? calmTick : 0)),
                    () -> page + " has not caught up");
            if (page.hasState()) stage.journal.count(Case.CONVERGED, page.dialect);
        }
    }

    /** Has every client leave, and requires that nothing of them stays behind. */
    void finish() {
        openPages().forEach(Page::leave);
        server.flush();
        await(
                () -> server.runningIds().isEmpty() && cables.stream().noneMatch(Cable::isOpenAtServer),
                () -> "Everyone has gone, and an instance still runs");
        stage.orders.forEach(Orders::requireAllAnswered);
        if (stage.attendance.isRunning()) throw new Violation("An instance ended with no onDispose");
        if (!server.venue.isEmpty()) throw new Violation("Every instance has ended, and a seat or a listing is left");
    }

    private void await(BooleanSupplier condition, Supplier<String> complaint) {
        long deadline = server.time.millis() + PATIENCE_MILLIS;
        while (!condition.getAsBoolean()) {
            if (server.time.millis() > deadline)
                throw new Violation("%s after %d s", complaint.get(), PATIENCE_MILLIS / 1000);
            runFor(4L * stage.rules.sendMillis());
        }
    }

    /** A nanosecond after each tick is before all else that follows it. */
    private void recordNextTick() {
        server.time.atNanos(++serverTicks * NANOS_PER_SECOND / stage.rules.tickRate() + 1, () -> {
            recordTick();
            recordNextTick();
        });
    }

    private void recordTick() {
        Arena<?> arena = stage.arena;
        if (arena == null || (arena.equals(recordedArena) && arena.tick() == recordedTick)) return;
        recordedArena = arena;
        recordedTick = arena.tick();
        Moment moment = arena.chronicle.closeTick();
        if (moment == null) return;
        int viewers = 0;
        for (Cable cable : cables) {
            if (cable.hasViewer()) viewers++;
            cable.noteSend(moment);
        }
        stage.attendance.requireNoneOverstays(moment.tick, viewers);
    }

    private String timestamp() {
        return "%6d ms, tick %4d: ".formatted(server.time.millis(), stage.arena == null ? 0 : stage.arena.tick());
    }
}
