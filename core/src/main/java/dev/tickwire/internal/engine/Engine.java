package dev.tickwire.internal.engine;

import static java.util.Objects.requireNonNull;

import dev.tickwire.Disposal;
import dev.tickwire.Entity;
import dev.tickwire.Events;
import dev.tickwire.Identity;
import dev.tickwire.Instance;
import dev.tickwire.Seats;
import dev.tickwire.Timers;
import dev.tickwire.World;
import dev.tickwire.internal.Bridge;
import dev.tickwire.internal.guard.Reports;
import dev.tickwire.internal.model.GameModel;
import dev.tickwire.internal.replication.Format;
import dev.tickwire.internal.replication.ObjectTable;
import dev.tickwire.internal.replication.Pace;
import dev.tickwire.internal.replication.Replicator;
import dev.tickwire.internal.replication.Wishes;
import dev.tickwire.internal.wire.CloseCode;
import java.time.Duration;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Executor;
import java.util.function.Function;
import java.util.function.LongSupplier;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * Runs one instance. It has no thread, socket or clock of its own: a tick happens when {@link #step} is called, always on
 * the same thread. Its methods are in three parts: for that thread, for any thread, and for the game.
 */
public final class Engine {
    private static final String NAME_LOST = "the room has opened on another node, while this one was out of touch";

    private final Bridge bridge = Bridge.get();
    private final Host host;
    private final RandomGenerator random;
    private final Inbox inbox = new Inbox();
    private final ObjectTable table;
    private final Clock clock;
    private final Pace pace;
    private final EntityWorld world;
    private final Replicator replicator;
    private final GameEvents events;
    private final TimerQueue timers;
    private final Roster roster;
    private final Occupancy occupancy;
    private final SeatControls seats;
    private final Rounds rounds;
    private final Aftermath aftermath;
    private final Door door;
    private final Lull lull;
    private final Inspector inspector;
    private @Nullable String endReason;
    private @Nullable Object result;
    private boolean disposed;
    private volatile boolean isFullOfObjects;
    private volatile boolean hasLostName;

    /** Makes one that stands alone, and whose ticks take no real time. */
    public Engine(GameModel game, long id, @Nullable String room, RandomGenerator random) {
        this(game, id, room, random, () -> 0);
    }

    /** Makes one that stands alone. */
    public Engine(GameModel game, long id, @Nullable String room, RandomGenerator random, LongSupplier nanos) {
        this(
                game,
                new Charter(id, room, null, null, null),
                new Services(random, nanos, Reports.toLogOnly(), () -> {}, engine -> {}));
    }

    /** Runs no game code. Unless it waits for guests, join before the first step, because an empty instance is disposed. */
    public Engine(GameModel game, Charter charter, Services services) {
        pace = new Pace(services.nanos(), game.settings().tickRate());
        random = services.random();
        host = new Host(game, charter, services.reports());
        table = new ObjectTable(services.reports());
        clock = new Clock(game.settings());
        world = new EntityWorld(game, table, clock);
        replicator = new Replicator(game, table, world, world::idForEvent, charter.id(), pace);
        events = new GameEvents(replicator.outbox(), game.player(), world);
        timers = new TimerQueue(clock);
        Runnable onChange = () -> services.onChange().accept(this);
        occupancy = new Occupancy(game.settings(), charter, services.onOpening(), onChange);
        roster = new Roster(host, clock, world, replicator, occupancy);
        seats = new SeatControls(clock, roster, occupancy, onChange);
        rounds = new Rounds(host, clock, roster, replicator.outbox());
        aftermath = new Aftermath(host);
        door = new Door(inbox, occupancy, roster, new Turns(host, clock, world, replicator), clock, pace);
        lull = new Lull(game);
        inspector = new Inspector(host, clock, table, replicator, roster, occupancy);
    }

    /** Runs one tick, with its updates if it is a send tick. Returns false once the instance is disposed. */
    public boolean step() {
        if (disposed) return false;
        host.enterLogContext();
        try {
            return runOrEnd();
        } finally {
            Host.leaveLogContext();
        }
    }

    private boolean runOrEnd() {
        try {
            if (!host.isMade()) create();
            if (!hasLostName) runTick();
        } catch (Throwable e) {
            host.report(
                    "it ends, because its " + (clock.tick() == 0 ? "creation" : "tick " + clock.tick()) + " threw", e);
            dispose(
                    Disposal.Reason.FAILED,
                    CloseCode.SERVER_FAULT,
                    "the game failed on the server, whose log says why");
            return false;
        }
        boolean isEmpty = occupancy.endIfEmpty();
        if (hasLostName) dispose(Disposal.Reason.ROOM_LOST, CloseCode.SEAT_GONE, NAME_LOST);
        else if (endReason != null) dispose(Disposal.Reason.ENDED, CloseCode.NORMAL, endReason);
        else if (isEmpty) dispose(Disposal.Reason.EMPTY, CloseCode.NORMAL, "no player is left");
        return !disposed;
    }

    private void create() {
        clock.pinToThisThread();
        host.make(this);
        table.add(host.instance(), host.game().types().of(host.instance()), 0);
        Charter.Guests guests = host.charter().guests();
        if (guests != null) timers.after(guests.patience(), occupancy::stopWaiting);
        bridge.onCreate(host.instance(), host.charter());
    }

    private void runTick() {
        if (clock.tick() > pace.tick()) table.noteRest(clock.lastSendTick());
        clock.advance();
        pace.beginTick(clock.tick());
        world.forgetPromises();
        inspector.endAuditIfUnwatched();
        boolean hasStirred = inbox.drain() || timers.nextTick() <= clock.tick();
        timers.runDue();
        clock.beginStage();
        bridge.onTick(host.instance(), 1.0 / clock.tickRate());
        if (clock.isSendTick()) rounds.make();
        boolean isLast = endReason != null;
        if (isLast || clock.isSendTick()) replicator.send(clock.tick(), clock.nextSendTick(), isLast);
        planRest(hasStirred);
        if (isFullOfObjects != world.isFull()) isFullOfObjects = world.isFull();
        // A test may move things and query between ticks.
        clock.beginStage();
        pace.endTick();
    }

    /** Begins a lull if the game has been still for long enough. It has stirred if a letter or a timer ran in this tick. */
    private void planRest(boolean hasStirred) {
        lull.note(
                clock.tick(),
                hasStirred
                        || host.hasOnTick()
                        || table.changed().size() > 0
                        || table.questions().takeUseOfTime());
        if (clock.isSendTick() && lull.mayBegin(clock.tick())) {
            lull.begin(clock.tick(), Math.min(timers.nextTick(), rounds.dueTick()), replicator.silenceEndTick());
            pace.restUntil(lull.endTick());
        }
    }

    /**
     * Stands in for {@link #step} if nothing can happen on the next tick, and tells whether it did. Nothing else may have
     * touched the game since the last.
     */
    public boolean tryRest() {
        if (disposed || !lull.covers(clock.tick() + 1) || inbox.hasLetters()) return false;
        clock.advance();
        return true;
    }

    /** Says, on the thread that steps it, that the ticks are so late that some will never be made up for. */
    public void noteTicksGivenUp() {
        pace.noteTicksGivenUp();
    }

    /** Closes every link and disposes of the instance, on the thread that steps it. */
    public void shutDown() {
        if (disposed) return;
        host.enterLogContext();
        dispose(Disposal.Reason.SHUTDOWN, CloseCode.SERVER_STOPPING, "the server is stopping");
        Host.leaveLogContext();
    }

    private void dispose(Disposal.Reason why, int code, String reason) {
        disposed = true;
        occupancy.end();
        if (code == CloseCode.NORMAL) inbox.close(CloseCode.TRY_LATER, Door.tooLate(reason));
        else inbox.close(code, reason);
        roster.closeAll(code, reason);
        Disposal disposal = bridge.disposal(why, reason, result);
        if (host.isMade()) {
            host.tell("onDispose", () -> bridge.onDispose(host.instance(), disposal));
            world.clear();
        }
        aftermath.noteDisposed(disposal);
    }

    // From here on, any thread may call.

    public static RandomGenerator unguessableRandom() {
        return new UnguessableRandom();
    }

    public Charter charter() {
        return host.charter();
    }

    public Occupancy occupancy() {
        return occupancy;
    }

    Door door() {
        return door;
    }

    public Aftermath aftermath() {
        return aftermath;
    }

    /** Tells whether its last tick left no room for another player's object. */
    public boolean isFullOfObjects() {
        return isFullOfObjects;
    }

    /** Returns the JSON that the game has given for the listing. */
    public @Nullable String metadata() {
        return seats.metadata();
    }

    /** Takes a seat for an anonymous client with no wishes. */
    public @Nullable Connection join(Link link, Format format, Map<String, Object> fields) {
        return join(link, format, new Entrant(fields, Identity.anonymous(), Wishes.NONE));
    }

    /** Takes a seat, or returns null if the instance is full or has ended. */
    public @Nullable Connection join(Link link, Format format, Entrant entrant) {
        Knock knock = new Knock(link, format, entrant, 0);
        return door.join(knock, new Seat(host.game(), knock, null), null);
    }

    /** Runs a function at the start of the next tick. The future completes on the instance's. */
    public <T extends @Nullable Object> CompletableFuture<T> call(Function<Instance<?, ?>, T> function) {
        return post(new Errand<>(host, function, IllegalStateException::new));
    }

    /** Does for an operator what {@link #call} does for an application. One that has ended fails it with {@link NoSuchElementException}. */
    public <T extends @Nullable Object> CompletableFuture<T> inspect(Function<Inspector, T> function) {
        return post(new Errand<>(host, instance -> function.apply(inspector), NoSuchElementException::new));
    }

    private <T extends @Nullable Object> CompletableFuture<T> post(Errand<T> errand) {
        if (!inbox.post(errand)) errand.bounce(CloseCode.NORMAL, "");
        return errand.outcome;
    }

    /** Tells the game that the server is going to stop. */
    public void drain(Duration timeLeft) {
        inbox.post(() -> {
            occupancy.stopKeeping();
            host.tell("onDrain", () -> bridge.onDrain(host.instance(), timeLeft));
        });
    }

    /** Ends a room whose name another node has taken. */
    public void yieldName() {
        hasLostName = true;
        // This wakes it from any rest.
        inbox.post(() -> {});
        occupancy.end();
    }

    long latestTick() {
        return pace.now().tick();
    }

    /** Names the game and the instance. */
    @Override
    public String toString() {
        return host.toString();
    }

    // The rest is what Instance offers to a game.

    public void requireOwnThread() {
        clock.requireOwnThread();
    }

    public long tick() {
        table.questions().noteUseOfTime();
        return clock.tick();
    }

    public void spawn(Entity entity) {
        world.spawn(entity);
    }

    public void destroy(Entity entity) {
        if (roster.hasClient(entity)) {
            throw new IllegalArgumentException(
                    "This %s has a client, so it can't be destroyed. Use seats().kick(), or mark it as dead."
                            .formatted(entity.getClass().getSimpleName()));
        }
        world.destroy(entity);
    }

    public void end(String reason, @Nullable Object outcome) {
        if (endReason != null) return;
        endReason = requireNonNull(reason, "reason");
        result = outcome;
        door.shut(reason);
        occupancy.end();
    }

    public void track(CompletionStage<?> work) {
        aftermath.track(work);
    }

    public World world() {
        return world;
    }

    public Events events() {
        return events;
    }

    public Timers timers() {
        return timers;
    }

    public Seats seats() {
        return seats;
    }

    public RandomGenerator random() {
        return random;
    }

    public Executor executor() {
        return task -> inbox.post(task::run);
    }
}
