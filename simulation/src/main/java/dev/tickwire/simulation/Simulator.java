package dev.tickwire.simulation;

import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Plays seeds. A seed's run depends on no other's. */
final class Simulator {

    private final Map<Rules, Simulation.Definition> definitions = new HashMap<>();

    private final Consumer<Simulation> director;

    Simulator(Consumer<Simulation> director) {
        this.director = director;
    }

    /**
     * @param trace takes a line for each thing that happens
     * @throws AssertionError with the seed, and the command that replays it
     */
    void play(long seed, Journal journal, @Nullable Consumer<String> trace) {
        Rules rules = Rules.ofSeed(seed);
        try {
            if (trace != null) trace.accept(rules.toString());
            director.accept(new Simulation(
                    definitions.computeIfAbsent(rules, Simulation.Definition::new), seed, journal, trace));
        } catch (RuntimeException | AssertionError e) {
            String what = e instanceof Violation ? e.getMessage() : e.toString();
            throw new AssertionError(
                    "Seed %d failed. %s%nReplay it with: ./simulate --seed %d".formatted(seed, what, seed), e);
        }
    }
}
