package dev.tickwire.internal.session;

import dev.tickwire.Refusal;
import dev.tickwire.internal.engine.Call;
import dev.tickwire.internal.engine.Connection;
import dev.tickwire.internal.engine.Entrant;
import dev.tickwire.internal.engine.Insight;
import dev.tickwire.internal.engine.Knock;
import dev.tickwire.internal.engine.Parting;
import dev.tickwire.internal.engine.SeatBook;
import dev.tickwire.internal.engine.Ticket;
import dev.tickwire.internal.guard.Limit;
import dev.tickwire.internal.guard.OverLimit;
import dev.tickwire.internal.replication.Format;
import dev.tickwire.internal.replication.Wishes;
import dev.tickwire.internal.seating.Destination;
import dev.tickwire.internal.seating.Neighbours;
import dev.tickwire.internal.seating.Passage;
import dev.tickwire.internal.wire.CloseCode;
import dev.tickwire.internal.wire.ProtocolException;
import dev.tickwire.internal.wire.Schema;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.jspecify.annotations.Nullable;

/** One client's way from its hello, through admission, to a seat. A subclass reads one wire's messages. */
abstract class GameSession implements Session {
    private static final int MAX_WAITING_BYTES = 16 * 1024;
    /** Each takes a tick, and means that some other client has been seated. */
    private static final int MAX_RESEATS = 100;

    /** What a hello and its request say, on either wire. */
    record Application(String token, String kind, Map<String, Object> fields, Wishes wishes, Ticket ticket) {}

    final Venue game;
    final Peer peer;
    private final Query query;
    private final Neighbours neighbours;
    /** Other makers' clients offer no such subprotocol, and may not know what a 4904 is. */
    private final boolean mayMove;

    private final int maxHelloBytes;
    private final int maxLaterBytes;
    private final ByteBudget budget;

    /** What came while the game's admission was deciding. It stays unread, since its sender is still a stranger. */
    private final Queue<byte[]> waiting = new ArrayDeque<>(0);

    /** Let go at the hello, since a request can be large. */
    private Caller caller;

    private int reseats;
    private int waitingBytes;
    private boolean greeted;
    private @Nullable Passage passage;
    private @Nullable Connection connection;

    GameSession(Venue game, Caller caller, Query query, Peer peer, int maxHelloBytes, int maxLaterBytes) {
        this.game = game;
        this.caller = caller;
        this.query = query;
        this.peer = peer;
        neighbours = game.facilities.neighbours();
        mayMove = caller.subprotocols().contains("tickwire");
        this.maxHelloBytes = maxHelloBytes;
        this.maxLaterBytes = maxLaterBytes;
        this.budget = new ByteBudget(
                game.inboundBytesPerSecond,
                maxLaterBytes,
                game.facilities.nanos().getAsLong());
    }

    /** Reads as much of the first message as tells which node it is for. */
    abstract Bearings readBearings(byte[] message);

    /** Reads the first message, or returns null if it has closed the socket. */
    abstract @Nullable Application readHello(byte[] message);

    /** Returns the format that the hello has chosen. */
    abstract Format format();

    /** Acts on a later message. */
    abstract void play(byte[] message, Connection connection);

    /** Sees a later message that has to wait for the seat, and may close the socket. */
    void preview(byte[] message) {}

    @Override
    public final int maxMessageBytes() {
        return greeted ? maxLaterBytes : maxHelloBytes;
    }

    @Override
    public final void onMessage(byte[] message) {
        if (connection != null) {
            play(message, connection);
        } else if (greeted) {
            preview(message);
            hold(message);
        } else {
            greeted = true;
            when(redirect(message), () -> {
                Application application = readHello(message);
                if (application != null) apply(application);
            });
        }
    }

    /** Comes before admission, because this node's version of the game may be unable to read another's join fields. */
    private CompletableFuture<?> redirect(byte[] hello) {
        if (!neighbours.exist()) return CompletableFuture.completedFuture(null);
        Bearings bearings = readBearings(hello);
        Neighbours.Stray stray = game.seatBook.knows(bearings.ticket()) ? null : bearings.asStray(query, mayMove);
        return stray == null ? CompletableFuture.completedFuture(null) : neighbours.redirect(stray);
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

    private void hold(byte[] message) {
        if (waiting.size() == Schema.MAX_COMMANDS_AHEAD || waitingBytes >= MAX_WAITING_BYTES) {
            throw new OverLimit(
                    Limit.COMMANDS_AHEAD,
                    CloseCode.TOO_MANY_COMMANDS,
                    "too much came before this client was admitted: wait for the welcome");
        }
        waiting.add(message);
        waitingBytes += message.length;
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The outcome is taken from the decision itself.
    private void apply(Application application) {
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
            ProtocolException refusal = refusal(failure, application.token());
            peer.later(() -> {
                throw refusal;
            });
        });
    }

    /** A failure is logged even if its client has gone. */
    private ProtocolException refusal(Throwable failure, String token) {
        if (failure instanceof Refusal refusal) {
            return new ProtocolException(Parting.codeOf(refusal, format()), refusal.reason());
        }
        // The library's own admissions may say "not now", which a Refusal can't.
        if (failure instanceof ProtocolException delay && delay.code() == CloseCode.TRY_LATER) return delay;
        game.directory
                .reports()
                .failure("The admission of " + game.model.settings().name() + " threw", failure, token);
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
                        format(),
                        entrant,
                        Objects.requireNonNullElse(query.instanceId(), 0L),
                        reseat,
                        peer.quota()),
                usher);
    }

    private void sit(Connection seated) {
        passage = null;
        if (connection != null) seated.succeed(connection);
        connection = seated;
        peer.noteAdmitted();
        while (!waiting.isEmpty()) play(waiting.remove(), seated);
    }

    /** Hands over one message's commands, all to be refused if the message is more than the budget allows. */
    final void submit(List<Call> calls, byte[] message, Connection connection) {
        boolean isPaidFor =
                budget.tryPay(message.length, game.facilities.nanos().getAsLong());
        connection.submit(
                isPaidFor ? calls : calls.stream().map(Call::overBudget).toList());
    }

    final @Nullable Insight insight() {
        return connection == null ? null : connection.insight();
    }

    /** Charges a message that holds no commands. */
    final void charge(byte[] message) {
        budget.drain(message.length, game.facilities.nanos().getAsLong());
    }

    @Override
    public final void onEnd(Parting parting) {
        waiting.clear();
        if (passage != null) passage.abandon();
        if (connection != null) connection.end(parting);
    }
}
