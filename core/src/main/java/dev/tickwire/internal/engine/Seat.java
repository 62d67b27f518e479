package dev.tickwire.internal.engine;

import static java.util.Objects.requireNonNull;

import dev.tickwire.Player;
import dev.tickwire.internal.guard.Quota;
import dev.tickwire.internal.model.GameModel;
import dev.tickwire.internal.replication.Format;
import dev.tickwire.internal.replication.Region;
import dev.tickwire.internal.replication.Replica;
import org.jspecify.annotations.Nullable;
import org.slf4j.MDC;
import tools.jackson.databind.json.JsonMapper;

/** A client's place in an instance: all that outlasts its connections. Once made, it belongs to the instance's thread. */
final class Seat {
    final boolean isSpectator;
    final Gate gate;
    final RefusalLedger ledger = new RefusalLedger();
    /** Null for a seat that no client can return to. */
    private final @Nullable Runnable onGivenUp;

    final @Nullable String identityId;

    private String name;
    private boolean isGivenUp;

    /** That of the address which it counts against, while it is held. */
    private @Nullable Quota heldOn;

    /** The id of the identity that has no other seat in this instance, if there is one. */
    @Nullable
    String tiedId;

    /** Null until the game has accepted the join. */
    private @Nullable Replica own;

    private @Nullable Player player;

    /** Null while the seat is held, and once it is vacated. */
    @Nullable
    Connection connection;

    @Nullable
    Region region;

    /** The number of the last command that its past connections had consumed. */
    long ack;

    Format format;
    long graceTicks;
    long clockZero;
    long droppedTick;
    double lastRenderTick;

    Seat(GameModel game, Knock knock, @Nullable Runnable onGivenUp) {
        format = knock.format();
        isSpectator = knock.entrant().isSpectator();
        gate = new Gate(game, isSpectator);
        this.onGivenUp = onGivenUp;
        identityId = knock.entrant().identity().id().orElse(null);
        // An id may be a client's own text, so it is quoted and escaped.
        name = identityId == null || knock.entrant().isIdSecret()
                ? ""
                : JsonMapper.shared().writeValueAsString("%.64s".formatted(identityId));
    }

    Player player() {
        return requireNonNull(player);
    }

    Replica own() {
        return requireNonNull(own);
    }

    void place(Replica replica) {
        own = replica;
        player = (Player) replica.source();
        name = ("#" + replica.serial() + " " + name).strip();
    }

    /** Returns what logs call it: its key in the dashboard once it has one, and any identity's id. */
    String name() {
        return name.isEmpty() ? "(anonymous)" : name;
    }

    /** Names it in whatever this thread logs, and returns the name that was there: one player's command may kick another. */
    @Nullable
    String enterLogContext() {
        String outer = MDC.get("player");
        MDC.put("player", name());
        return outer;
    }

    static void leaveLogContext(@Nullable String outer) {
        if (outer == null) MDC.remove("player");
        else MDC.put("player", outer);
    }

    /**
     * Makes ready for a connection that is seated later in this tick, before any commands that follow its hello are screened.
     *
     * @param carriesOn whether it is the same client as the last
     */
    void expectConnection(boolean carriesOn, long tick) {
        if (connection != null) connection.queue.markOusted();
        if (carriesOn) gate.allowForAbsence(connection == null ? droppedTick : tick, tick);
        gate.noteArrival(tick);
    }

    boolean canBeResumed() {
        return onGivenUp != null && !isGivenUp;
    }

    /** Tells whether its connection's address may have it held, and if so counts it there. */
    boolean tryCountAsHeld() {
        Quota quota = requireNonNull(connection).knock.quota();
        if (!quota.tryHoldSeat()) return false;
        heldOn = quota;
        return true;
    }

    void stopCountingAsHeld() {
        if (heldOn != null) heldOn.releaseSeat();
        heldOn = null;
    }

    boolean isGivenUp() {
        return isGivenUp;
    }

    /** Lets no client return to it from now on. */
    void giveUp() {
        if (onGivenUp != null && !isGivenUp) onGivenUp.run();
        isGivenUp = true;
    }
}
