package dev.tickwire.internal.engine;

import dev.tickwire.Departure;
import dev.tickwire.internal.wire.CloseCode;
import dev.tickwire.internal.wire.ProtocolException;
import dev.tickwire.internal.wire.Schema;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One client's way into an instance. Any one thread at a time may call it, and what it is told keeps its order. */
public final class Connection {
    private final Inbox inbox;
    private final Roster roster;
    final Link link;

    /** Set on the instance's thread, once the game has accepted the join. */
    volatile @Nullable Seat seat;

    private long received;
    private boolean hasLeft;

    Connection(Inbox inbox, Roster roster, Link link) {
        this.inbox = inbox;
        this.roster = roster;
        this.link = link;
    }

    /**
     * Hands over a command that its wire has checked against the schema. It may follow the join at once.
     *
     * @throws ProtocolException if the client is further ahead than an ack can tell
     */
    public void command(int index, Map<String, Object> params) {
        Seat taken = seat;
        if (hasLeft || (taken != null && taken.isVacated())) return;
        if (++received - (taken == null ? 0 : taken.viewer().acknowledged()) > Schema.MAX_COMMANDS_AHEAD) {
            throw new ProtocolException(
                    CloseCode.TOO_MANY_COMMANDS,
                    "more than %d commands are unacknowledged: wait for an update's ack before sending more"
                            .formatted(Schema.MAX_COMMANDS_AHEAD));
        }
        inbox.post(() -> roster.command(this, index, params));
    }

    /** Says that the socket has closed or is being closed. The commands that came before still run. */
    public void leave(Departure.Reason reason) {
        if (hasLeft) return;
        hasLeft = true;
        inbox.post(() -> roster.leave(this, reason));
    }
}
