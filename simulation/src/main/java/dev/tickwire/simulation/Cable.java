package dev.tickwire.simulation;

import dev.tickwire.Identity;
import dev.tickwire.internal.client.Link;
import dev.tickwire.internal.engine.Parting;
import dev.tickwire.internal.testkit.ServerEnd;
import dev.tickwire.internal.testkit.Timeline;
import dev.tickwire.internal.testkit.Upgrade;
import dev.tickwire.internal.testkit.VirtualServer;
import dev.tickwire.internal.wire.CloseCode;
import dev.tickwire.internal.wire.catalog.Message;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One socket between a page and the server's real session. */
final class Cable implements Link {
    /** A server gives up on a silent socket within this long. */
    static final int MOST_SILENT_MILLIS = 10_000;

    /** A catalog viewer whose pings tell of no frame this recent may be skipped. */
    private static final double LEAST_LAG_SECONDS = 1.25;

    /** What the server may have done for a viewer at a send. */
    enum Turn {
        SERVED,
        SKIPPED,
        EITHER
    }

    private final Stage stage;
    private final Timeline time;
    private final Dice dice;
    private final Dialect dialect;
    private final Link.Listener client;
    private final Inspector inspector;
    private final Lane up;
    private final Lane down;
    private final End end;
    private final int leastDelayMillis;

    /** How many more arrivals there are before a mishap cuts into the handshake. */
    private int fuse = -1;

    private @Nullable Cable predecessor;
    private long backedUpUntilMillis;
    private long pingedTick;
    private boolean hasClientLeft;

    Cable(Stage stage, VirtualServer server, Dialect dialect, Link.Listener client, Inspector inspector) {
        this.stage = stage;
        this.dialect = dialect;
        this.client = client;
        this.inspector = inspector;
        time = server.time;
        dice = stage.dice.split();
        up = new Lane(time);
        down = new Lane(time);
        end = new End(server);
        leastDelayMillis = stage.isCalm ? 1 : dice.among(List.of(1, 10, 40, 120));
    }

    void succeed(Cable older) {
        predecessor = older;
    }

    void open(Link.Request request) {
        if (!stage.isCalm && dice.oneIn(4)) fuse = dice.upTo(3);
        travel(up, () -> end.open(new Upgrade(request.query(), request.subprotocols(), Map.of())));
        send(request.hello());
    }

    @Override
    public void send(byte[] message) {
        stage.journal.absorb(message);
        boolean isPing = dialect == Dialect.CATALOG && (message[0] & 0xff) == Message.Ping.TYPE;
        long appliedTick = inspector.lastFrameTick();
        travel(up, () -> {
            if (isPing) pingedTick = appliedTick;
            end.receive(message);
        });
    }

    @Override
    public void close(int code) {
        hasClientLeft = true;
        travel(up, () -> end.hangUp(Parting.byClose(code == CloseCode.SILENT ? code : CloseCode.NORMAL)));
    }

    boolean isOpenAtServer() {
        return end.isSeated && !end.isOver;
    }

    /** Tells whether the engine still has a viewer for it, as far as the latest send showed. */
    boolean hasViewer() {
        return end.wasAsked;
    }

    /** Sends word of a send down behind its frame, so that the client is checked even if there was none. */
    void noteSend(Moment moment) {
        boolean hasRested = !end.wasAsked;
        end.wasAsked = false;
        if (!isOpenAtServer()) return;
        if (hasRested) stage.journal.count(Case.SEND_RESTED, dialect);
        boolean lags =
                pingedTick != 0 && (double) (moment.tick - pingedTick) > LEAST_LAG_SECONDS * stage.rules.tickRate();
        Turn turn = isBackedUp() ? Turn.SKIPPED : lags ? Turn.EITHER : Turn.SERVED;
        down.carry(leastDelayMillis, () -> {
            if (!hasClientLeft) inspector.afterSend(moment, turn);
        });
    }

    void suffer(Mishap mishap, int millis) {
        stage.journal.count(mishap, dialect);
        stage.trace(() -> mishap + " befalls " + inspector + ", for " + millis + " ms if it passes");
        switch (mishap) {
            case BACK_UP -> backedUpUntilMillis = Math.max(backedUpUntilMillis, time.millis() + millis);
            case STALL_UP -> up.stall(millis);
            case STALL_DOWN -> down.stall(millis);
            case DEAF -> down.sever();
            case STRAGGLER -> {
                up.stall(millis);
                down.sever();
                tellClient();
            }
            case RESET, HALF_OPEN, ORPHAN, BLACK_HOLE -> {
                sever(mishap == Mishap.RESET || mishap == Mishap.ORPHAN);
                if (mishap == Mishap.RESET || mishap == Mishap.HALF_OPEN) tellClient();
            }
        }
    }

    /** Breaks it without a word to the client. */
    void sever(boolean tellsServer) {
        up.sever();
        down.sever();
        Lane.later(time, tellsServer ? 0 : dice.upTo(MOST_SILENT_MILLIS), () -> end.hangUp(Parting.LINK_LOST));
    }

    private void tellClient() {
        if (!hasClientLeft) client.end(CloseCode.LINK_LOST, "cut");
    }

    private boolean isBackedUp() {
        return time.millis() < backedUpUntilMillis;
    }

    private void travel(Lane lane, Runnable arrival) {
        lane.carry(leastDelayMillis + dice.upTo(leastDelayMillis / 2), () -> {
            arrival.run();
            if (fuse-- != 0 || stage.isCalm) return;
            stage.journal.count(Case.CUT_IN_HANDSHAKE, dialect);
            suffer(dice.among(List.of(Mishap.values())), dice.upTo(1500));
        });
    }

    private final class End extends ServerEnd {
        boolean isSeated;
        boolean isOver;
        long closedMillis = -1;

        /** Whether the engine has asked about room since the last send, which it doesn't while it rests. */
        boolean wasAsked;

        End(VirtualServer server) {
            super(server);
        }

        void hangUp(Parting parting) {
            isOver = true;
            end(parting);
        }

        @Override
        public CompletionStage<Identity> identify(Supplier<CompletionStage<Identity>> admission) {
            if (stage.isCalm || !dice.oneIn(4)) return admission.get();
            CompletableFuture<Boolean> decided = new CompletableFuture<>();
            Lane.later(time, dice.upTo(600), () -> decided.complete(true));
            return decided.thenCompose(due -> admission.get());
        }

        @Override
        public Duration rtt() {
            return Duration.ofMillis(2L * leastDelayMillis);
        }

        @Override
        public boolean isReady() {
            wasAsked = true;
            return !isBackedUp();
        }

        @Override
        protected void carry(byte[] message) {
            if (!isSeated && predecessor != null && predecessor.end.closedMillis == time.millis())
                stage.journal.count(Case.RESUMED_OVER_LIVE_SOCKET, dialect);
            isSeated = true;
            stage.journal.absorb(message);
            Moment moment = stage.arena == null ? new Moment() : stage.arena.chronicle.current();
            travel(down, () -> {
                if (hasClientLeft) return;
                client.receive(message);
                inspector.afterMessage(moment);
            });
        }

        @Override
        protected void carryClose(int code, String reason) {
            isOver = true;
            closedMillis = time.millis();
            stage.trace(() -> "The server closes on " + inspector + " with " + code + ": " + reason);
            if (code == CloseCode.TRY_LATER && reason.startsWith("too slow"))
                stage.journal.count(Case.TOO_SLOW, dialect);
            travel(down, () -> client.end(code, reason));
        }
    }
}
