package dev.tickwire.internal.engine;

import static java.util.Objects.requireNonNull;

import dev.tickwire.Disposal;
import dev.tickwire.Entity;
import dev.tickwire.Events;
import dev.tickwire.Identity;
import dev.tickwire.Seats;
import dev.tickwire.Timers;
import dev.tickwire.World;
import dev.tickwire.internal.Bridge;
import dev.tickwire.internal.model.GameModel;
import dev.tickwire.internal.replication.Format;
import dev.tickwire.internal.replication.ObjectTable;
import dev.tickwire.internal.replication.Pace;
import dev.tickwire.internal.replication.Replicator;
import dev.tickwire.internal.replication.Wishes;
import dev.tickwire.internal.wire.CloseCode;
import java.util.Map;
import java.util.concurrent.Executor;
import java.util.function.BiConsumer;
import java.util.function.LongSupplier;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Runs one instance. It has no thread, socket or clock of its own: a tick happens when {@link #step} is called, always on
 * the same thread. {@link #join}, {@link #executor} and the plain getters are for any thread.
 */
public final class Engine {
    private static final Logger LOG = LoggerFactory.getLogger(Engine.class);

    private final Bridge bridge = Bridge.get();
    private final Host host;
    private final @Nullable String room;
    private final RandomGenerator random;
    private final Inbox inbox = new Inbox();
    private final ObjectTable table = new ObjectTable();
    private final Clock clock;
    private final Pace pace;
    private final EntityWorld world;
    private final Replicator replicator;
    private final GameEvents events;
    private final TimerQueue timers;
    private final Roster roster;
    private final Turns turns;
    private @Nullable String endReason;
    private boolean disposed;

    /** Makes one whose ticks take no real time. */
    public Engine(GameModel game, long id, @Nullable String room, RandomGenerator random) {
        this(game, id, room, random, () -> 0);
    }

    /**
     * Runs no game code. Join before the first step, because an instance with no seat taken is disposed.
     *
     * @param nanos real time, which is only ever reported to clients
     */
    public Engine(GameModel game, long id, @Nullable String room, RandomGenerator random, LongSupplier nanos) {
        pace = new Pace(nanos, game.settings().tickRate());
        this.room = room;
        this.random = random;
        host = new Host(game, id);
        clock = new Clock(game.settings());
        world = new EntityWorld(game.types(), table, clock);
        replicator = new Replicator(game, table, world, world::idForEvent, id, pace);
        events = new GameEvents(replicator.outbox(), game.player(), world);
        timers = new TimerQueue(clock);
        roster = new Roster(host, clock, world, replicator);
        turns = new Turns(host, clock, world, replicator);
    }

    public static RandomGenerator unguessableRandom() {
        return new UnguessableRandom();
    }

    public long id() {
        return host.id();
    }

    public @Nullable String room() {
        return room;
    }

    public int seatsTaken() {
        return roster.reservedCount();
    }

    /** Takes a seat for an anonymous client with no wishes. */
    public @Nullable Connection join(Link link, Format format, Map<String, Object> fields) {
        return join(link, format, new Entrant(fields, Identity.anonymous(), Wishes.NONE));
    }

    /** Takes a seat, or returns null if the instance is full or has ended. */
    public @Nullable Connection join(Link link, Format format, Entrant entrant) {
        return join(link, new Seat(format, new Gate(host.game()), null), entrant, null);
    }

    @Nullable
    Connection join(Link link, Seat seat, Entrant entrant, byte @Nullable [] resumeToken) {
        if (!roster.tryReserve()) return null;
        Connection connection = new Connection(seat, link, inbox, roster, turns, clock, pace);
        return post(
                connection,
                () -> roster.join(connection, entrant, resumeToken),
                (code, reason) -> roster.turnAway(connection, code, reason));
    }

    /** Returns to a seat, or returns null if the instance has ended. Any thread may call this. */
    @Nullable
    Connection resume(Link link, Seat seat, Comeback terms, Entrant entrant, byte @Nullable [] resumeToken) {
        Connection connection = new Connection(seat, link, inbox, roster, turns, clock, pace);
        return post(
                connection,
                () -> roster.resume(connection, terms, entrant, resumeToken),
                (code, reason) -> Roster.refuse(connection, code, reason));
    }

    /** Any thread may call this. */
    long latestTick() {
        return pace.now().tick();
    }

    private @Nullable Connection post(Connection connection, Runnable seat, BiConsumer<Integer, String> turnAway) {
        boolean posted = inbox.post(new Inbox.Letter() {
            @Override
            public void preview() {
                Connection older = connection.seat.connection;
                if (older != null) older.markOusted();
            }

            @Override
            public void deliver() {
                if (endReason == null) seat.run();
                else bounce(CloseCode.TRY_LATER, endedBeforeJoin(endReason));
            }

            @Override
            public void bounce(int code, String reason) {
                turnAway.accept(code, reason);
            }
        });
        return posted ? connection : null;
    }

    /** Runs one tick, with its updates if it is a send tick. Returns false once the instance is disposed. */
    public boolean step() {
        if (disposed) return false;
        try {
            if (!host.isMade()) create();
            runTick();
        } catch (Throwable e) {
            LOG.error("{} ends, because its tick {} threw", host, clock.tick(), e);
            dispose(
                    Disposal.Reason.FAILED,
                    CloseCode.SERVER_FAULT,
                    "the game failed on the server, whose log says why");
            return false;
        }
        if (endReason != null) dispose(Disposal.Reason.ENDED, CloseCode.NORMAL, endReason);
        else if (roster.closeIfEmpty()) dispose(Disposal.Reason.EMPTY, CloseCode.NORMAL, "");
        return !disposed;
    }

    /** Says, on the thread that steps it, that the ticks are so late that some will never be made up for. */
    public void noteTicksGivenUp() {
        pace.noteTicksGivenUp();
    }

    /** Closes every link and disposes of the instance, on the thread that steps it. */
    public void shutDown() {
        if (!disposed) dispose(Disposal.Reason.SHUTDOWN, CloseCode.SERVER_STOPPING, "the server is stopping");
    }

    private void create() {
        clock.pinToThisThread();
        host.make(this);
        table.add(host.instance(), host.game().types().of(host.instance()), 0);
        bridge.onCreate(host.instance(), host.id(), room);
    }

    private void runTick() {
        clock.advance();
        pace.beginTick(clock.tick());
        world.forgetPromises();
        inbox.drain();
        timers.runDue();
        clock.beginStage();
        bridge.onTick(host.instance(), 1.0 / clock.tickRate());
        if (clock.isSendTick()) roster.review();
        boolean isLast = endReason != null;
        if (isLast || clock.isSendTick()) replicator.send(clock.tick(), clock.nextSendTick(), isLast);
        pace.endTick();
    }

    private void dispose(Disposal.Reason why, int code, String reason) {
        disposed = true;
        if (code == CloseCode.NORMAL) inbox.close(CloseCode.TRY_LATER, endedBeforeJoin(reason));
        else inbox.close(code, reason);
        roster.closeAll(code, reason);
        if (!host.isMade()) return;
        host.tell("onDispose", () -> bridge.onDispose(host.instance(), why));
        world.clear();
    }

    private static String endedBeforeJoin(String reason) {
        return "the instance ended before this client was seated: " + reason;
    }

    // The rest is what Instance offers to a game.

    public void requireOwnThread() {
        clock.requireOwnThread();
    }

    public long tick() {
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

    public void end(String reason) {
        if (endReason == null) endReason = requireNonNull(reason, "reason");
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
        return roster;
    }

    public RandomGenerator random() {
        return random;
    }

    public Executor executor() {
        return task -> inbox.post(task::run);
    }
}
