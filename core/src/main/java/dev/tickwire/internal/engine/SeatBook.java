package dev.tickwire.internal.engine;

import static java.util.Objects.requireNonNull;

import dev.tickwire.Identity;
import dev.tickwire.internal.model.GameModel;
import dev.tickwire.internal.replication.Format;
import dev.tickwire.internal.wire.CloseCode;
import dev.tickwire.internal.wire.ProtocolException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Map;
import java.util.function.Function;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * One game's seats that clients can return to, by their secrets and tokens. It settles who has each, and posts that to the
 * instance under one lock, so the instance hears of attempts in the order in which they won. Any thread may call it.
 */
public final class SeatBook {
    static final String GONE = "the seat is gone: it was given up, or not resumed in time";

    /** A return needs no free seat, and costs the instance a welcome, a whole view and two hooks. */
    private static final int RETURNS_PER_SECOND = 2;

    private static final int RETURNS_AT_ONCE = 10;

    private final GameModel game;
    private final RandomGenerator random;
    private final Map<String, Entry> bySecret = new HashMap<>();
    private final Map<String, Entry> byToken = new HashMap<>();

    /** Finds a new seat. */
    public interface Usher {
        /** Asks instances in turn, each of which gives null if it is full or has ended, or throws. */
        Connection seat(Function<Engine, @Nullable Connection> join);
    }

    /**
     * A connection that asks for a seat.
     *
     * @param instanceId the instance that it names, or zero
     */
    public record Knock(Link link, Format format, Entrant entrant, long instanceId) {}

    private record Entry(
            Engine engine,
            Seat seat,
            Identity identity,
            @Nullable Attempts attempts,
            Tokens tokens,
            RateLimit returns) {}

    public SeatBook(GameModel game, RandomGenerator random) {
        this.game = game;
        this.random = random;
    }

    /**
     * Takes the seat that a ticket is for, or a new one if the ticket allows that.
     *
     * @throws ProtocolException if there is none to be had
     */
    public Connection seat(Ticket ticket, Knock knock, Usher usher) {
        if (ticket instanceof Ticket.Secret secret) return seatBySecret(secret, knock, usher);
        if (ticket instanceof Ticket.Token token) return seatByToken(token, knock, usher);
        return usher.seat(engine -> engine.join(knock.link, knock.format, knock.entrant));
    }

    /** Returns how many secrets and tokens it remembers. */
    public synchronized int size() {
        return bySecret.size() + byToken.size();
    }

    private synchronized Connection seatBySecret(Ticket.Secret ticket, Knock knock, Usher usher) {
        boolean isJoin = ticket.purpose() == Ticket.Purpose.JOIN;
        Entry entry = bySecret.get(ticket.secret());
        if (entry == null && isJoin) {
            Seat seat = newSeat(knock, () -> bySecret.remove(ticket.secret()));
            return usher.seat(engine -> {
                Connection connection = engine.join(knock.link, seat, knock.entrant, null);
                if (connection == null) return null;
                bySecret.put(ticket.secret(), newEntry(engine, seat, knock, new Attempts(ticket), new Tokens()));
                return connection;
            });
        }
        entry = requireOwn(entry, knock);
        Attempts attempts = requireNonNull(entry.attempts);
        if (!attempts.wouldWin(ticket)) throw replaced();
        chargeReturn(entry);
        attempts.take(ticket);
        return resume(
                entry,
                knock,
                new Comeback(ticket.purpose() == Ticket.Purpose.RESUME, CloseCode.REPLACED, goneCode(isJoin)),
                null);
    }

    private synchronized Connection seatByToken(Ticket.Token ticket, Knock knock, Usher usher) {
        String shown = HexFormat.of().formatHex(ticket.token());
        boolean isNone = Arrays.equals(ticket.token(), new byte[ticket.token().length]);
        byte[] fresh = new byte[ticket.token().length];
        random.nextBytes(fresh);
        Entry entry = byToken.get(shown);
        if (entry == null && (isNone || ticket.isOwn())) {
            Tokens tokens = new Tokens();
            Seat seat = newSeat(knock, () -> tokens.all().forEach(byToken::remove));
            return usher.seat(engine -> {
                Connection connection = engine.join(knock.link, seat, knock.entrant, fresh);
                if (connection == null) return null;
                Entry made = newEntry(engine, seat, knock, null, tokens);
                if (!isNone) remember(made, shown, shown);
                return issue(made, fresh, shown, connection);
            });
        }
        entry = requireOwn(entry, knock);
        if (!entry.tokens.isGood(shown)) throw replaced();
        chargeReturn(entry);
        // An older token may be a stray attempt of the very client that has the seat, which must then come back.
        int ousterCode = entry.tokens.isNewest(shown) ? CloseCode.REPLACED : CloseCode.SILENT;
        entry.tokens.confirm(shown);
        return issue(
                entry,
                fresh,
                shown,
                resume(entry, knock, new Comeback(true, ousterCode, goneCode(ticket.isOwn())), fresh));
    }

    private Seat newSeat(Knock knock, Runnable forget) {
        return new Seat(knock.format, new Gate(game), () -> locked(forget));
    }

    private Entry newEntry(Engine engine, Seat seat, Knock knock, @Nullable Attempts attempts, Tokens tokens) {
        RateLimit returns = new RateLimit(
                RETURNS_PER_SECOND, RETURNS_AT_ONCE, game.settings().tickRate());
        return new Entry(engine, seat, knock.entrant.identity(), attempts, tokens, returns);
    }

    private Connection issue(Entry entry, byte[] fresh, String shown, Connection connection) {
        String token = HexFormat.of().formatHex(fresh);
        remember(entry, token, shown);
        connection.whenHeard(() -> locked(() -> entry.tokens.confirm(token)));
        return connection;
    }

    private void remember(Entry entry, String token, String shown) {
        byToken.put(token, entry);
        byToken.remove(entry.tokens.add(token, shown));
    }

    private synchronized void locked(Runnable task) {
        task.run();
    }

    private static Entry requireOwn(@Nullable Entry entry, Knock knock) {
        if (entry == null || (knock.instanceId != 0 && knock.instanceId != entry.engine.id())) {
            throw new ProtocolException(CloseCode.SEAT_GONE, GONE);
        }
        if (!entry.identity.id().equals(knock.entrant.identity().id())) {
            throw new ProtocolException(
                    CloseCode.SEAT_GONE, "the seat is another's: admission gave this attempt a different identity");
        }
        return entry;
    }

    private static void chargeReturn(Entry entry) {
        if (entry.returns.tryTake(entry.engine.latestTick())) return;
        throw new ProtocolException(
                CloseCode.TRY_LATER,
                "this seat is being resumed more than %d times a second".formatted(RETURNS_PER_SECOND));
    }

    private static Connection resume(Entry entry, Knock knock, Comeback terms, byte @Nullable [] token) {
        Connection connection = entry.engine.resume(knock.link, entry.seat, terms, knock.entrant, token);
        if (connection == null) throw new ProtocolException(terms.goneCode(), GONE);
        return connection;
    }

    /** A client that is still joining has lost nothing, and may try again. */
    private static int goneCode(boolean isJoin) {
        return isJoin ? CloseCode.TRY_LATER : CloseCode.SEAT_GONE;
    }

    private static ProtocolException replaced() {
        return new ProtocolException(CloseCode.REPLACED, "a newer connection has this seat");
    }
}
