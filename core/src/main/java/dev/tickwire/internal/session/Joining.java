package dev.tickwire.internal.session;

import dev.tickwire.Refusal;
import dev.tickwire.internal.engine.Connection;
import dev.tickwire.internal.engine.Entrant;
import dev.tickwire.internal.engine.Knock;
import dev.tickwire.internal.engine.Parting;
import dev.tickwire.internal.engine.SeatBook;
import dev.tickwire.internal.engine.Ticket;
import dev.tickwire.internal.seating.Destination;
import dev.tickwire.internal.seating.Neighbours;
import dev.tickwire.internal.seating.Passage;
import dev.tickwire.internal.wire.CloseCode;
import dev.tickwire.internal.wire.ProtocolException;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One client's way from its hello to a seat: past the cluster, through admission, and to the {@link SeatBook}. It belongs to
 * the socket's loop, and a refusal is thrown there.
 */
final class Joining {
    /** Each takes a tick, and means that some other client has been seated. */
    private static final int MAX_RESEATS = 100;

    private final Venue game;
    private final Query query;
    private final Peer peer;
    private final Consumer<Connection> onSeated;
    private final Neighbours neighbours;
    /** Other makers' clients offer no such subprotocol, and may not know what a 4904 is. */
    private final boolean mayMove;

    /** Let go at the hello, since a request can be large. */
    private Caller caller;

    private int reseats;
    private @Nullable Passage passage;

    /** @param onSeated is told again whenever an instance can't seat the client after all, and another is found */
    Joining(Venue game, Caller caller, Query query, Peer peer, Consumer<Connection> onSeated) {
        this.game = game;
        this.caller = caller;
        this.query = query;
        this.peer = peer;
        this.onSeated = onSeated;
        neighbours = game.facilities.neighbours();
        mayMove = caller.subprotocols().contains(Wire.PACKED.subprotocol);
    }

    /**
     * Sends a client on if it is another node's, and otherwise goes on. That comes before admission, because this node's
     * version of the game may be unable to read another's join fields.
     */
    void unlessRedirected(Supplier<Bearings> hello, Runnable next) {
        Neighbours.Stray stray = neighbours.exist() ? asStray(hello.get()) : null;
        if (stray == null) next.run();
        else when(neighbours.redirect(stray), next);
    }

    private Neighbours.@Nullable Stray asStray(Bearings bearings) {
        return game.seatBook.knows(bearings.ticket()) ? null : bearings.asStray(query, mayMove);
    }

    /** Puts a client to the game's admission, and seats it if that agrees. */
    @SuppressWarnings("FutureReturnValueIgnored") // The outcome is taken from the decision itself.
    void apply(Application application) {
        Credentials credentials = new Credentials(
                application.token(), application.kind(), application.wishes().debug(), caller::headers, peer.address());
        caller = Caller.BARE;
        CompletableFuture<Admission> decision = Admission.decide(
                game.model,
                credentials,
                application.fields(),
                application.ticket().mayJoin() ? query : null,
                peer);
        if (decision.isDone() && !decision.isCompletedExceptionally()) {
            seat(application, decision.join());
            return;
        }
        decision.whenComplete((admission, failure) -> {
            if (failure == null) {
                peer.later(() -> seat(application, admission));
                return;
            }
            ProtocolException refusal = refusal(failure, application);
            peer.later(() -> {
                throw refusal;
            });
        });
    }

    /** A failure is logged even if its client has gone. */
    private ProtocolException refusal(Throwable failure, Application application) {
        if (failure instanceof Refusal refusal) {
            return new ProtocolException(Parting.codeOf(refusal, application.format()), refusal.reason());
        }
        // The library's own admissions may say "not now", which a Refusal can't.
        if (failure instanceof ProtocolException delay && delay.code() == CloseCode.TRY_LATER) return delay;
        game.directory
                .reports()
                .failure("The admission of " + game.model.settings().name() + " threw", failure, application.token());
        return new ProtocolException(
                CloseCode.SERVER_FAULT, "the game's admission failed; the server's log has the cause");
    }

    private void seat(Application application, Admission admission) {
        String token = application.token();
        boolean isIdSecret =
                !token.isEmpty() && admission.identity().id().orElse("").contains(token);
        Entrant entrant = new Entrant(
                application.fields(), admission.identity(), application.wishes(), query.spectates(), isIdSecret);
        Destination wanted = query.destination(admission.pool());
        Ticket ticket = application.ticket();
        if (!ticket.mayJoin() || (neighbours.exist() && game.seatBook.knows(ticket))) {
            sit(take(application, admission, entrant, SeatBook.Usher.NOBODY));
            return;
        }
        // To be sent on would tell a client that its guess was right.
        if (neighbours.exist() && query.room() != null) peer.quota().checkRoomLookup();
        Passage asked =
                neighbours.ask(new Neighbours.Quest(wanted, ticket, entrant, peer.wire() == Wire.PACKED, mayMove));
        passage = asked;
        when(
                asked.granted(),
                () -> sit(asked.enter(destination -> take(
                        application,
                        admission,
                        entrant,
                        game.directory.usher(destination, entrant, admission.roomSettings(), peer.quota())))));
    }

    private Connection take(Application application, Admission admission, Entrant entrant, SeatBook.Usher usher) {
        boolean mayReseat = application.ticket().mayJoin() && reseats++ < MAX_RESEATS;
        Runnable reseat = mayReseat ? () -> peer.later(() -> seat(application, admission)) : null;
        return game.seatBook.seat(
                application.ticket(),
                new Knock(
                        peer.link(),
                        application.format(),
                        entrant,
                        Objects.requireNonNullElse(query.instanceId(), 0L),
                        reseat,
                        peer.quota()),
                usher);
    }

    private void sit(Connection seated) {
        passage = null;
        onSeated.accept(seated);
    }

    /** Lets go of whatever the cluster has set aside, for a client that has gone. */
    void abandon() {
        if (passage != null) passage.abandon();
    }

    /** Goes on, on the socket's loop, once the cluster has answered. Its refusal closes the socket. */
    @SuppressWarnings("FutureReturnValueIgnored") // Both outcomes are handled.
    private void when(CompletableFuture<?> answer, Runnable next) {
        if (answer.isDone() && !answer.isCompletedExceptionally()) {
            next.run();
            return;
        }
        answer.whenComplete((result, failure) -> peer.later(() -> {
            if (failure == null) next.run();
            else if (failure.getCause() instanceof ProtocolException refusal) throw counted(refusal);
            else throw new CompletionException(failure);
        }));
    }

    private ProtocolException counted(ProtocolException refusal) {
        if (refusal.code() == CloseCode.MOVED)
            game.directory.reports().counts.redirects.increment();
        return refusal;
    }
}
