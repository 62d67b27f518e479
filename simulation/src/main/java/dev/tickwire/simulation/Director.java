package dev.tickwire.simulation;

import dev.tickwire.math.Vec2;
import java.util.ArrayList;
import java.util.List;

/** Plays one seed: visitors come, send commands and go, while their cables stall and break. */
final class Director {
    private static final List<Dialect> DIALECTS = List.of(Dialect.values());
    private static final List<Mishap> MISHAPS = List.of(Mishap.values());

    private final Simulation simulation;
    private final Rules rules;
    private final Dice dice;

    /** A page meets about one in so many rounds. */
    private final int roundsPerMishap;

    private final int roundsPerOrder;
    private final int usualPages;
    private int joins;

    private Director(Simulation simulation) {
        this.simulation = simulation;
        rules = simulation.stage.rules;
        dice = simulation.stage.dice.split();
        roundsPerMishap = dice.among(List.of(6, 12, 12, 40));
        roundsPerOrder = dice.among(List.of(2, 5, 20));
        usualPages = dice.between(3, 4);
        joins = dice.upTo(DIALECTS.size());
    }

    static void play(Simulation simulation) {
        simulation.stage.isCalm = false;
        new Director(simulation).playRounds();
        simulation.converge();
        simulation.finish();
    }

    /** A round is about a send long. Now and then there are enough for ids to come round, and for slow sockets to be cut off. */
    private void playRounds() {
        int rounds = dice.oneIn(25) ? dice.between(100, 250) : dice.between(12, 32);
        long millis = 0;
        for (int round = 0; round < rounds; round++) {
            millis += dice.between(1, 2 * rules.sendMillis());
            Lane.later(simulation.server.time, millis, this::playRound);
        }
        simulation.runFor(millis);
    }

    private void playRound() {
        List<Page> pages = simulation.openPages();
        if (dice.oneIn(pages.size() < DIALECTS.size() ? 1 : pages.size() < usualPages ? 4 : 60))
            simulation.join(DIALECTS.get(joins++ % DIALECTS.size()), !pages.isEmpty() && dice.oneIn(8));
        for (Page page : pages) {
            if (page.hasState()) command(page);
            if (dice.oneIn(roundsPerMishap)) harm(page);
            else if (dice.oneIn(150)) page.leave();
            else if (dice.oneIn(150) && page.canReload()) simulation.open(page.reload(dice.oneIn(2)));
        }
    }

    private void command(Page page) {
        if (dice.oneIn(roundsPerOrder)) order(page, dice.between(1, 3));
        if (dice.oneIn(1500)) order(page, 300);
        if (page.dialect == Dialect.CATALOG && rules.reach().regionDiagonal() > 0 && dice.oneIn(12)) {
            Vec2 middle = new Vec2(dice.upTo(Piece.FIELD), dice.upTo(Piece.FIELD));
            page.askToSee(new Horizon.Area(middle, dice.between(10, 90), dice.between(10, 90)));
        }
    }

    private void order(Page page, int count) {
        List<Sighting> crates = new ArrayList<>();
        List<Sighting> pawns = new ArrayList<>();
        for (Sighting sighting : page.lastHeld) {
            if (sighting.life().piece instanceof Things.Crate) crates.add(sighting);
            if (sighting.life().piece instanceof Pawn pawn && !pawn.isSpectator) pawns.add(sighting);
        }
        for (int i = 0; i < count; i++) {
            String command = dice.oneIn(count > 3 ? 30 : 3) ? "orderSlowly" : "order";
            page.orders.send(page.client, command, dice.amongOrNone(crates), dice.amongOrNone(pawns));
        }
    }

    private void harm(Page page) {
        int millis =
                dice.oneIn(12) ? dice.between(dice.oneIn(3) ? 10_000 : 0, 14_000) : dice.upTo(6 * rules.sendMillis());
        page.cable().suffer(dice.oneIn(2) ? Mishap.BACK_UP : dice.among(MISHAPS), millis);
    }
}
