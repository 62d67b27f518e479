package dev.tickwire.internal.guard;

import static java.util.Objects.requireNonNull;

import dev.tickwire.Departure;
import java.util.Map;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What all of one game's instances have done since the server started. Any thread may add, and read. */
public final class Counts {
    public final LongAdder bytes = new LongAdder();
    public final LongAdder updates = new LongAdder();
    public final LongAdder skippedUpdates = new LongAdder();
    public final LongAdder appliedCommands = new LongAdder();
    public final LongAdder refusedCommands = new LongAdder();
    public final LongAdder failures = new LongAdder();
    public final LongAdder joins = new LongAdder();
    public final LongAdder resumes = new LongAdder();
    public final LongAdder redirects = new LongAdder();
    public final Map<Departure.Reason, LongAdder> departures = Stream.of(Departure.Reason.values())
            .collect(Collectors.toUnmodifiableMap(reason -> reason, reason -> new LongAdder()));

    public void noteDeparture(Departure.Reason reason) {
        requireNonNull(departures.get(reason)).increment();
    }

    /** Returns how many seats are taken or held, spectators' included. */
    public long players() {
        long gone = departures.values().stream().mapToLong(LongAdder::sum).sum();
        return joins.sum() - gone;
    }
}
