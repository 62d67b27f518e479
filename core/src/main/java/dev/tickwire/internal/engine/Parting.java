package dev.tickwire.internal.engine;

import dev.tickwire.Departure;
import dev.tickwire.Refusal;
import dev.tickwire.internal.replication.Format;
import dev.tickwire.internal.wire.CloseCode;

/**
 * How a connection ended.
 *
 * @param reason what the game is told if the seat is given up now
 * @param mayReturn whether a seat that can be resumed is held
 */
public record Parting(Departure.Reason reason, boolean mayReturn) {
    public static final Parting LINK_LOST = new Parting(Departure.Reason.DROPPED, true);
    /** Gives the seat up, after the commands that came before. */
    public static final Parting FAREWELL = new Parting(Departure.Reason.LEFT, false);

    /** Returns what a client that the game turns away is closed with. */
    public static int codeOf(Refusal refusal, Format format) {
        return CloseCode.isOfGame(refusal.code()) ? refusal.code() : format.refusedJoinCode();
    }

    /** For a close of the server's that is not the game's doing. */
    public static Parting byServer(int code) {
        boolean mayReturn = CloseCode.isWorthRetrying(code);
        boolean isAtFault = !mayReturn || code == CloseCode.TOO_MANY_COMMANDS;
        return new Parting(isAtFault ? Departure.Reason.EXPELLED : Departure.Reason.DROPPED, mayReturn);
    }

    /** For a client's WebSocket close. A page that is reloaded or left sends 1001, and a bare {@code close()} no code. */
    public static Parting byClose(int code) {
        boolean onPurpose = code == CloseCode.NORMAL || code == CloseCode.SERVER_STOPPING || code == CloseCode.NONE;
        return onPurpose ? new Parting(Departure.Reason.LEFT, code != CloseCode.NORMAL) : LINK_LOST;
    }

    /** For a BYE, whose codes from 4000 to 4099 are for a link or a stream that the client has given up on. */
    public static Parting byBye(int code) {
        if (code == CloseCode.NORMAL || code >= CloseCode.FIRST_OF_GAME) return FAREWELL;
        return new Parting(Departure.Reason.DROPPED, code != CloseCode.STREAM_REFUSED);
    }
}
