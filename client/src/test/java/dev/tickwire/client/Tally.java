package dev.tickwire.client;

import dev.tickwire.Arrival;
import dev.tickwire.Command;
import dev.tickwire.Departure;
import dev.tickwire.Game;
import dev.tickwire.Identity;
import dev.tickwire.Instance;
import dev.tickwire.MaxSize;
import dev.tickwire.Past;
import dev.tickwire.Player;
import dev.tickwire.Refusal;
import dev.tickwire.Sync;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiConsumer;

/** A game that tells the test of all that happens to a player, by name, before any client can hear of it. */
final class Tally extends Instance<Tally.Join, Tally.Counter> {
    record Join(@MaxSize(bytes = 16) String name) {}

    record Add(int number) {}

    static final class Counter extends Player {
        @Sync @MaxSize(bytes = 16) String name;
        @Sync int sum;
        @Sync(as = Sync.Role.TICK) long joined;
        @Sync(as = Sync.Role.TICK) long seen;
    }

    private final BiConsumer<String, Object> witness;

    private Tally(BiConsumer<String, Object> witness) {
        this.witness = witness;
    }

    /** A token is an identity's id, and then anything after a colon. */
    static Game.Builder<?> game(BiConsumer<String, Object> witness) {
        return Game.builder("tally", Tally.class, () -> new Tally(witness))
                .tickRate(200)
                .sendRate(50)
                .admission(applicant -> CompletableFuture.completedFuture(
                        Identity.of("id " + applicant.token().replaceFirst(":.*", ""))));
    }

    @Override
    protected Counter onJoin(Arrival<Join> arrival) {
        Counter counter = new Counter();
        counter.name = arrival.fields().name();
        counter.joined = tick();
        witness.accept(counter.name, "join");
        return counter;
    }

    @Override
    protected void onResume(Counter counter) {
        witness.accept(counter.name, "resume");
    }

    @Override
    protected void onLeave(Counter counter, Departure departure) {
        witness.accept(counter.name, departure.reason());
    }

    @Command(perTick = 3)
    void add(Counter counter, Add add) {
        witness.accept(counter.name, add.number());
        if (add.number() % 7 == 0) throw new Refusal("not " + add.number());
        counter.sum += add.number();
    }

    @Command
    void look(Counter counter, Past seen) {
        counter.seen = (long) seen.tick();
    }
}
