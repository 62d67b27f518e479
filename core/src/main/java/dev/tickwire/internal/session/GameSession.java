package dev.tickwire.internal.session;

import dev.tickwire.internal.engine.Call;
import dev.tickwire.internal.engine.Connection;
import dev.tickwire.internal.engine.Insight;
import dev.tickwire.internal.engine.Parting;
import dev.tickwire.internal.guard.Limit;
import dev.tickwire.internal.guard.OverLimit;
import dev.tickwire.internal.wire.CloseCode;
import dev.tickwire.internal.wire.Schema;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/**
 * One client's messages, in order: the hello starts its {@link Joining}, and the rest go to its {@link Connection} once it has
 * one. A subclass reads one wire's.
 */
abstract class GameSession implements Session {
    private static final int MAX_WAITING_BYTES = 16 * 1024;

    final Venue game;
    final Peer peer;
    private final Joining joining;
    private final int maxHelloBytes;
    private final int maxLaterBytes;
    private final ByteBudget budget;

    /** What came while the game's admission was deciding. It stays unread, since its sender is still a stranger. */
    private final Queue<byte[]> waiting = new ArrayDeque<>(0);

    private int waitingBytes;
    private boolean greeted;
    private @Nullable Connection connection;

    GameSession(Venue game, Caller caller, Query query, Peer peer, int maxHelloBytes, int maxLaterBytes) {
        this.game = game;
        this.peer = peer;
        joining = new Joining(game, caller, query, peer, this::sit);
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
            joining.unlessRedirected(() -> readBearings(message), () -> {
                Application application = readHello(message);
                if (application != null) joining.apply(application);
            });
        }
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

    private void sit(Connection seated) {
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
        joining.abandon();
        if (connection != null) connection.end(parting);
    }
}
