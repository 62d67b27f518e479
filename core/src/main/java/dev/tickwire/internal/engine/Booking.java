package dev.tickwire.internal.engine;

import dev.tickwire.internal.guard.Limit;
import dev.tickwire.internal.guard.OverLimit;
import dev.tickwire.internal.model.GameModel;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A seat that clients can return to, as the {@link SeatBook} knows it. That one's lock guards it. */
final class Booking {
    static final Runnable NOTHING = () -> {};

    /** A return needs no free seat, and costs the instance a welcome, a whole view and two hooks. */
    private static final int RETURNS_PER_SECOND = 2;

    private static final int RETURNS_AT_ONCE = 10;
    private static final int MAX_REMEMBERED_PASSES = 8;

    /** What one device shows for the seat: a secret with its attempts, or tokens. */
    record Pass(
            Booking booking,
            @Nullable String secret,
            @Nullable Attempts attempts,
            Tokens tokens) {
        Stream<String> keys() {
            return secret == null ? tokens.all().stream() : Stream.of(secret);
        }
    }

    final Engine engine;
    final Seat seat;
    final Optional<String> identityId;
    /** The last is that of the device which has the seat. The others are kept so that they can be told of that. */
    final Deque<Pass> passes = new ArrayDeque<>(1);

    // These take back what other nodes have been told of it.
    Runnable retractSecret = NOTHING;
    Runnable retractTie = NOTHING;

    private final RateLimit returns;

    Booking(GameModel game, Engine engine, Knock knock, Consumer<Booking> onGivenUp) {
        this.engine = engine;
        identityId = knock.entrant().identity().id();
        returns = new RateLimit(
                RETURNS_PER_SECOND, RETURNS_AT_ONCE, game.settings().tickRate());
        seat = new Seat(game, knock, () -> onGivenUp.accept(this));
    }

    /** Gives the seat to a new device, and hands over a pass to forget if there are too many. */
    Pass newPass(Ticket ticket, Consumer<Pass> forget) {
        Pass pass = ticket instanceof Ticket.Secret secret
                ? new Pass(this, secret.key(), new Attempts(secret), new Tokens())
                : new Pass(this, null, null, new Tokens());
        passes.add(pass);
        if (passes.size() > MAX_REMEMBERED_PASSES) forget.accept(passes.remove());
        return pass;
    }

    void retract() {
        retractSecret.run();
        retractTie.run();
        retractSecret = NOTHING;
        retractTie = NOTHING;
    }

    void chargeReturn() {
        if (returns.tryTake(engine.latestTick())) return;
        throw OverLimit.tryLater(
                Limit.RETURNS, "this seat is being resumed more than %d times a second".formatted(RETURNS_PER_SECOND));
    }
}
