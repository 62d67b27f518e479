package dev.tickwire.internal.seating;

import dev.tickwire.InstanceHandle;
import dev.tickwire.Setup;
import dev.tickwire.internal.Bridge;
import dev.tickwire.internal.engine.Aftermath;
import dev.tickwire.internal.engine.Charter;
import dev.tickwire.internal.engine.Engine;
import dev.tickwire.internal.engine.Entrant;
import dev.tickwire.internal.engine.SeatBook;
import dev.tickwire.internal.engine.Services;
import dev.tickwire.internal.engine.Slots;
import dev.tickwire.internal.guard.Limit;
import dev.tickwire.internal.guard.OverLimit;
import dev.tickwire.internal.guard.Quota;
import dev.tickwire.internal.guard.Reports;
import dev.tickwire.internal.model.GameModel;
import dev.tickwire.internal.model.Settings;
import dev.tickwire.internal.seating.Register.Entry;
import dev.tickwire.internal.wire.CloseCode;
import dev.tickwire.internal.wire.ProtocolException;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One game's instances, from their making to their end. Any thread may call it, and seats are taken only under its lock. */
public final class Directory {
    private static final Logger LOG = LoggerFactory.getLogger(Directory.class);

    final Register register = new Register();
    final Settings settings;
    final Warden warden;

    private final GameModel model;
    private final Facilities facilities;
    private final Reports reports;
    private final Set<Aftermath> unsettled = ConcurrentHashMap.newKeySet();
    private long made;
    private boolean isClosed;

    public Directory(GameModel model, Facilities facilities) {
        this.model = model;
        this.settings = model.settings();
        this.facilities = facilities;
        warden = facilities.warden();
        reports = new Reports(facilities.nanos(), facilities.onFailure(), warden::noteLimit);
    }

    public Settings settings() {
        return settings;
    }

    public Reports reports() {
        return reports;
    }

    /** Begins a client's search. The settings are for a room that it creates. */
    public SeatBook.Usher usher(Destination destination, Entrant entrant, @Nullable Object roomSettings, Quota quota) {
        return new Search(this, destination, entrant, roomSettings, quota);
    }

    /**
     * Makes an instance for an application. The future fails with an {@link IllegalStateException} if it can't be made now.
     *
     * @throws IllegalArgumentException if the setup doesn't suit the game
     */
    public CompletableFuture<InstanceHandle> create(Setup setup) {
        Plan plan = Bridge.get().plan(setup);
        check(plan);
        Neighbours neighbours = facilities.neighbours();
        Passage passage = neighbours.askToCreate(plan.place());
        CompletableFuture<InstanceHandle> created = passage.granted()
                .thenCompose(granted -> passage.enter(place -> createHere(place, plan)))
                .exceptionallyCompose(failure -> CompletableFuture.failedFuture(explain(failure)));
        if (!neighbours.exist()) return created;
        // Its players may be sent to any node as soon as the application has its handle.
        return created.thenCompose(handle -> neighbours.told().thenApply(told -> handle))
                .whenCompleteAsync((handle, failure) -> {}, facilities.callbacks());
    }

    private synchronized CompletableFuture<InstanceHandle> createHere(Destination place, Plan plan) {
        requireOpen();
        Entry entry = make(place, plan.settings(), plan.guests());
        CompletableFuture<InstanceHandle> created = handle(entry).created();
        start(entry);
        return created;
    }

    private Throwable explain(Throwable failure) {
        if (!(failure.getCause() instanceof ProtocolException refusal)) return failure;
        if (refusal instanceof OverLimit over) reports.limit(over.limit);
        String why = refusal.code() == CloseCode.MOVED
                ? "it has a room of that name on " + refusal.reason()
                : refusal.reason();
        return new IllegalStateException("Can't create an instance of %s: %s.".formatted(settings.name(), why));
    }

    private void check(Plan plan) {
        int reserved = plan.guests().reserved().size();
        String fault = null;
        if (reserved > settings.seats()) {
            fault = "reserves %d seats, and the game has %d".formatted(reserved, settings.seats());
        } else if (reserved > 0 && settings.admission() == null) {
            fault = "reserves seats for identities, and with no admission nobody has one. Add admission(…) to the game";
        } else if (plan.place() instanceof Destination.Unlisted && reserved == 0) {
            fault = "is reservedOnly() and reserves no seat, so nobody could join";
        } else if (plan.place() instanceof Destination.Pool pool
                && pool.key().equals(Charter.ONLY_POOL) != (settings.seating().poolBy() == null)) {
            fault =
                    "is in no pool that a client can be in: use inPool(key) if the game has poolBy(), and listed() if not";
        }
        if (fault != null) throw new IllegalArgumentException("This setup of %s %s.".formatted(settings.name(), fault));
    }

    public synchronized Optional<InstanceHandle> find(long id) {
        return Optional.ofNullable(register.withId(id)).map(this::handle);
    }

    /** Returns the instances that are running, oldest first. */
    public synchronized List<Engine> engines() {
        return register.all().stream().map(Entry::engine).toList();
    }

    public synchronized Optional<Engine> engine(long id) {
        return Optional.ofNullable(register.withId(id)).map(Entry::engine);
    }

    public synchronized int size() {
        return register.all().size();
    }

    /** Returns the public instances that a new player, or else a spectator, could join, as a JSON array. */
    public String listing(boolean toSpectate) {
        Stream<Engine> open = isClosed() ? Stream.empty() : engines().stream();
        int spectators = settings.seating().spectators();
        return Listing.jsonArray(
                open.flatMap(engine ->
                        Stream.ofNullable(Listing.of(engine, engine.occupancy().count(), spectators))),
                toSpectate);
    }

    /** Gives no new seat from now on. */
    public synchronized void close() {
        isClosed = true;
    }

    public synchronized boolean isClosed() {
        return isClosed;
    }

    /** Closes it, tells each instance how long it has, and returns a future of the end of them all. */
    public CompletableFuture<Void> drain(Duration timeLeft) {
        close();
        List<Engine> engines = engines();
        engines.forEach(engine -> engine.drain(timeLeft));
        return CompletableFuture.allOf(
                engines.stream().map(engine -> engine.aftermath().disposal()).toArray(CompletableFuture<?>[]::new));
    }

    /** Returns a future of the end of every instance so far, and of the work that they track. */
    public CompletableFuture<Void> settled() {
        return CompletableFuture.allOf(
                unsettled.stream().map(Aftermath::settled).toArray(CompletableFuture<?>[]::new));
    }

    /** Tells whether nothing is left of any instance. */
    public synchronized boolean isEmpty() {
        return register.isEmpty();
    }

    // The rest is called under the lock.

    void requireOpen() {
        if (isClosed) throw new ProtocolException(CloseCode.SERVER_STOPPING, "the server is stopping");
    }

    static OverLimit overloaded() {
        return OverLimit.tryLater(Limit.LOAD, "the server is full: it is at its maxLoad");
    }

    /** Makes an instance that has yet to be {@linkplain #start started}. */
    Entry make(Destination place, @Nullable Object given, Charter.@Nullable Guests guests) {
        RoomName room = place instanceof Destination.Room named ? named.name() : null;
        if (place instanceof Destination.NewRoom fresh)
            room = Objects.requireNonNullElseGet(fresh.code(), this::unusedCode);
        if (room != null && register.inRoom(room) != null) {
            throw new ProtocolException(CloseCode.TRY_LATER, "it has a room named " + room.text());
        }
        if (register.all().size() >= settings.maxInstances()) {
            throw OverLimit.tryLater(
                    Limit.INSTANCES, "the game is full: it is at its maxInstances of " + settings.maxInstances());
        }
        if (!warden.hasRoomForInstance()) throw overloaded();
        String pool = place instanceof Destination.Pool wanted ? wanted.key() : null;
        Charter charter = new Charter(unusedId(), room == null ? null : room.text(), pool, given, guests);
        Services services = new Services(
                facilities.randoms().get(),
                facilities.nanos(),
                reports,
                register.reopener(charter, ++made),
                facilities.neighbours()::noteChange);
        return new Entry(new Engine(model, charter, services), made, room, new CompletableFuture<>());
    }

    @SuppressWarnings("FutureReturnValueIgnored") // Neither future can fail.
    void start(Entry entry) {
        Aftermath aftermath = entry.engine().aftermath();
        register.add(entry);
        facilities.neighbours().noteChange(entry.engine());
        unsettled.add(aftermath);
        aftermath.settled().thenRun(() -> unsettled.remove(aftermath));
        aftermath.disposal().thenAccept(disposal -> {
            forget(entry);
            entry.forgotten().complete(disposal);
        });
        facilities.runner().accept(entry.engine(), settings.tickRate());
        LOG.debug("Created instance {} of {}", entry.engine().charter().id(), settings.name());
    }

    private synchronized void forget(Entry entry) {
        register.remove(entry);
    }

    private Handle handle(Entry entry) {
        return new Handle(entry.engine(), entry.forgotten(), facilities.callbacks());
    }

    private long unusedId() {
        while (true) {
            long id = Slots.inInstanceId(
                    facilities.neighbours().slot(), facilities.secrets().nextInt());
            if (id != 0 && !register.hasId(id)) return id;
        }
    }

    private RoomName unusedCode() {
        while (true) {
            RoomName code = RoomName.newCode(facilities.secrets());
            if (register.inRoom(code) == null) return code;
        }
    }
}
