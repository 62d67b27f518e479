package dev.tickwire.scenario;

import dev.tickwire.Applicant;
import dev.tickwire.Game;
import dev.tickwire.Identity;
import dev.tickwire.InstanceHandle;
import dev.tickwire.Setup;
import dev.tickwire.internal.Bridge;
import dev.tickwire.internal.engine.Engine;
import dev.tickwire.internal.model.GameModel;
import dev.tickwire.internal.seating.Directory;
import dev.tickwire.internal.seating.Facilities;
import dev.tickwire.internal.session.Venue;
import dev.tickwire.internal.session.Wire;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/** A {@link Club}'s real sessions, seating and engines, stepped by hand. A client's token is its identity's id. */
final class Hall {
    static final int TICK_RATE = 10;

    final GameModel model;
    final Venue venue;
    final Directory directory;
    final List<Club> clubs = new ArrayList<>();
    final List<Throwable> failures = new ArrayList<>();
    /** What event loops would run. */
    final Queue<Runnable> tasks = new ArrayDeque<>();

    Consumer<Club> whenCreated = club -> {};
    BiConsumer<Club, Club.Member> whenJoined = (club, member) -> {};
    private final List<Engine> engines = new ArrayList<>();
    private int secrets;

    Hall(UnaryOperator<Game.Builder<Club.Join>> settings) {
        Game game = settings.apply(Game.builder("club", Club.class, this::newClub)
                        .events(Club.Toast.class)
                        .tickRate(TICK_RATE)
                        .admission(applicant -> CompletableFuture.completedFuture(identityOf(applicant))))
                .build();
        model = Bridge.get().model(game);
        SplittableRandom random = new SplittableRandom(1);
        venue = new Venue(
                model,
                new Facilities(
                        (engine, rate) -> engines.add(engine),
                        random,
                        random::split,
                        () -> 0,
                        Runnable::run,
                        failures::add),
                Integer.MAX_VALUE);
        directory = venue.directory();
    }

    static Identity identityOf(Applicant applicant) {
        return applicant.token().isEmpty() ? Identity.anonymous() : Identity.of(applicant.token());
    }

    private Club newClub() {
        Club club = new Club();
        club.whenCreated = whenCreated;
        club.whenJoined = whenJoined;
        clubs.add(club);
        return club;
    }

    /** Returns a client that has yet to connect, and whose token is its name. */
    Visit client(Wire wire, String name) {
        return new Visit(this, wire, name, "%022d".formatted(++secrets));
    }

    /** Says hello, and leaves the join on its way. */
    Visit knock(String name, String query) {
        return client(Wire.PACKED, name).open(query).hello();
    }

    Visit join(Wire wire, String name, String query) {
        Visit visit = client(wire, name).open(query).hello();
        step();
        return visit;
    }

    Visit join(String name, String query) {
        return join(Wire.PACKED, name, query);
    }

    Visit join(String name) {
        return join(name, "");
    }

    InstanceHandle create(Setup setup) {
        CompletableFuture<InstanceHandle> created = directory.create(setup);
        step();
        return created.getNow(null);
    }

    Club clubOf(String name) {
        return clubs.stream()
                .filter(club -> club.members.containsKey(name))
                .reduce((older, newer) -> newer)
                .orElseThrow();
    }

    void step() {
        runTasks();
        stepEngines();
        runTasks();
    }

    void stepEngines() {
        for (Engine engine : List.copyOf(engines)) {
            if (!engine.step()) engines.remove(engine);
        }
    }

    void stepSeconds(int seconds) {
        for (int i = 0; i < seconds * TICK_RATE; i++) step();
    }

    void runTasks() {
        while (!tasks.isEmpty()) tasks.remove().run();
    }
}
