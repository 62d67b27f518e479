package dev.tickwire.internal.engine;

import static java.util.Objects.requireNonNull;

import dev.tickwire.internal.engine.Booking.Pass;
import dev.tickwire.internal.model.GameModel;
import dev.tickwire.internal.wire.CloseCode;
import dev.tickwire.internal.wire.ProtocolException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * One game's seats that clients can return to, by their secrets, tokens and identities. It settles who has each, and posts
 * that to the instance under one lock, so the instance hears of attempts in the order in which they won. Any thread may
 * call it.
 */
public final class SeatBook {
    static final String GONE = "the seat is gone: it was given up, or not resumed in time";

    private static final Comeback TAKEOVER = new Comeback(false, CloseCode.REPLACED, CloseCode.TRY_LATER);

    private final GameModel game;
    private final RandomGenerator random;
    private final SeatWitness witness;
    private final Map<String, Pass> passes = new HashMap<>();
    /** The seats that are tied to each identity, newest first. */
    private final Map<String, Deque<Booking>> tied = new HashMap<>();

    /** Finds a new seat where a client has asked for one. */
    public interface Usher {
        /** For a client that may only return to the seat which its ticket has. */
        Usher NOBODY = new Usher() {
            @Override
            public Connection seat(Function<Engine, @Nullable Connection> join) {
                throw new ProtocolException(CloseCode.TRY_LATER, GONE);
            }

            @Override
            public boolean settlesFor(Engine engine) {
                return false;
            }
        };

        /** Asks instances in turn, each of which gives null if it has no room, or throws. */
        Connection seat(Function<Engine, @Nullable Connection> join);

        /** Tells whether a seat that the client's identity already has in an instance is what it asked for. */
        default boolean settlesFor(Engine engine) {
            return true;
        }
    }

    public SeatBook(GameModel game, RandomGenerator random, SeatWitness witness) {
        this.witness = witness;
        this.game = game;
        this.random = random;
    }

    /**
     * Takes the seat that a ticket is for, or another if the ticket allows that.
     *
     * @throws ProtocolException if there is none to be had
     */
    public synchronized Connection seat(Ticket ticket, Knock knock, Usher usher) {
        Pass pass = passes.get(ticket.key());
        if (pass == null && ticket.mayJoin()) {
            Connection takeover = takeOver(ticket, knock, usher);
            return takeover != null ? takeover : usher.seat(engine -> join(engine, ticket, knock));
        }
        pass = requireOwn(pass, knock);
        return ticket instanceof Ticket.Secret secret
                ? returnBySecret(pass, secret, knock)
                : returnByToken(pass, ticket, knock);
    }

    public synchronized boolean knows(Ticket ticket) {
        return passes.containsKey(ticket.key());
    }

    /** Returns how many secrets, tokens and identities it remembers. */
    public synchronized int size() {
        return passes.size() + tied.size();
    }

    private @Nullable Connection join(Engine engine, Ticket ticket, Knock knock) {
        String id = knock.entrant().seatHolderId();
        boolean isTied = id != null
                && (game.settings().seating().tiesSeats()
                        || engine.charter().reserved().contains(id));
        if (ticket instanceof Ticket.None && !isTied)
            return engine.door().join(knock, new Seat(game, knock, null), null);
        Booking booking = new Booking(game, engine, knock, this::forget);
        if (isTied) booking.seat.tiedId = id;
        byte[] token = freshToken(ticket);
        Connection connection = engine.door().join(knock, booking.seat, token);
        if (connection == null) return null;
        if (id != null && isTied) {
            tied.computeIfAbsent(id, each -> new ArrayDeque<>(1)).addFirst(booking);
            booking.retractTie = witness.noteTie(id, engine.charter().pool());
        }
        return grant(booking, ticket, token, connection);
    }

    private @Nullable Connection takeOver(Ticket ticket, Knock knock, Usher usher) {
        Deque<Booking> bookings = tied.get(knock.entrant().seatHolderId());
        if (bookings == null) return null;
        for (Booking booking : bookings) {
            if (booking.engine.occupancy().count().hasEnded() || !usher.settlesFor(booking.engine)) continue;
            booking.chargeReturn();
            byte[] token = freshToken(ticket);
            Connection connection = booking.engine.door().resume(knock, booking.seat, TAKEOVER, token);
            if (connection != null) return grant(booking, ticket, token, connection);
        }
        return null;
    }

    /** Files a new device's ticket, which retires those of the others. */
    private Connection grant(Booking booking, Ticket ticket, byte @Nullable [] token, Connection connection) {
        Pass pass = booking.newPass(ticket, this::forget);
        String shown = ticket.key();
        booking.retractSecret.run();
        booking.retractSecret = shown == null ? Booking.NOTHING : witness.noteSecret(shown, () -> revoke(booking));
        if (token == null) {
            if (shown != null) passes.put(shown, pass);
            return connection;
        }
        if (shown != null) remember(pass, shown, shown);
        return issue(pass, token, Objects.requireNonNullElse(shown, ""), connection);
    }

    private Connection returnBySecret(Pass pass, Ticket.Secret ticket, Knock knock) {
        Attempts attempts = requireNonNull(pass.attempts());
        if (!attempts.wouldWin(ticket)) throw replaced();
        pass.booking().chargeReturn();
        attempts.take(ticket);
        Comeback terms = new Comeback(ticket.purpose() == Ticket.Purpose.RESUME, CloseCode.REPLACED, goneCode(ticket));
        return resume(pass.booking(), knock, terms, null);
    }

    private Connection returnByToken(Pass pass, Ticket ticket, Knock knock) {
        String shown = requireNonNull(ticket.key());
        if (!pass.tokens().isGood(shown)) throw replaced();
        pass.booking().chargeReturn();
        // An older token may be a stray attempt of the very client that has the seat, which must then come back.
        int ousterCode = pass.tokens().isNewest(shown) ? CloseCode.REPLACED : CloseCode.SILENT;
        pass.tokens().confirm(shown);
        byte[] token = requireNonNull(freshToken(ticket));
        Comeback terms = new Comeback(true, ousterCode, goneCode(ticket));
        return issue(pass, token, shown, resume(pass.booking(), knock, terms, token));
    }

    private byte @Nullable [] freshToken(Ticket ticket) {
        if (!(ticket instanceof Ticket.Token shown)) return null;
        byte[] fresh = new byte[shown.token().length];
        random.nextBytes(fresh);
        Slots.markToken(witness.slot(), fresh);
        return fresh;
    }

    private Connection issue(Pass pass, byte[] fresh, String shown, Connection connection) {
        String token = HexFormat.of().formatHex(fresh);
        remember(pass, token, shown);
        connection.whenHeard(() -> confirm(pass, token));
        return connection;
    }

    private synchronized void confirm(Pass pass, String token) {
        pass.tokens().confirm(token);
    }

    private void remember(Pass pass, String token, String shown) {
        passes.put(token, pass);
        passes.remove(pass.tokens().add(token, shown));
    }

    private synchronized void revoke(Booking booking) {
        forget(booking);
        booking.engine.door().revoke(booking.seat);
    }

    private synchronized void forget(Booking booking) {
        booking.retract();
        booking.passes.forEach(this::forget);
        booking.identityId.ifPresent(id -> tied.computeIfPresent(id, (each, bookings) -> {
            bookings.remove(booking);
            return bookings.isEmpty() ? null : bookings;
        }));
    }

    private void forget(Pass pass) {
        pass.keys().forEach(passes::remove);
    }

    private static Pass requireOwn(@Nullable Pass pass, Knock knock) {
        if (pass == null
                || (knock.instanceId() != 0
                        && knock.instanceId() != pass.booking().engine.charter().id())) {
            throw new ProtocolException(CloseCode.SEAT_GONE, GONE);
        }
        if (!pass.booking().identityId.equals(knock.entrant().identity().id())) {
            throw new ProtocolException(
                    CloseCode.SEAT_GONE, "the seat is another's: admission gave this attempt a different identity");
        }
        if (!pass.equals(pass.booking().passes.getLast())) throw replaced();
        return pass;
    }

    private static Connection resume(Booking booking, Knock knock, Comeback terms, byte @Nullable [] token) {
        Connection connection = booking.engine.door().resume(knock, booking.seat, terms, token);
        if (connection == null) throw new ProtocolException(terms.goneCode(), GONE);
        return connection;
    }

    /** A client that is still joining has lost nothing, and may try again. */
    private static int goneCode(Ticket ticket) {
        return ticket.mayJoin() ? CloseCode.TRY_LATER : CloseCode.SEAT_GONE;
    }

    private static ProtocolException replaced() {
        return new ProtocolException(CloseCode.REPLACED, "a newer connection has this seat");
    }
}
