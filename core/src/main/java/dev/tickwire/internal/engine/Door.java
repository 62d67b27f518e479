package dev.tickwire.internal.engine;

import dev.tickwire.internal.replication.Pace;
import dev.tickwire.internal.wire.CloseCode;
import org.jspecify.annotations.Nullable;

/** Lets connections into one instance: it takes joins and returns from any thread, and posts them to the {@link Roster}. */
final class Door {
    private final Inbox inbox;
    private final Occupancy occupancy;
    private final Roster roster;
    private final Turns turns;
    private final Clock clock;
    private final Pace pace;

    /** Null until the game ends the instance. It belongs to the instance's thread. */
    private @Nullable String endReason;

    Door(Inbox inbox, Occupancy occupancy, Roster roster, Turns turns, Clock clock, Pace pace) {
        this.inbox = inbox;
        this.occupancy = occupancy;
        this.roster = roster;
        this.turns = turns;
        this.clock = clock;
        this.pace = pace;
    }

    /** Takes a new seat, or returns null if the instance is full or has ended. */
    @Nullable
    Connection join(Knock knock, Seat seat, byte @Nullable [] resumeToken) {
        Occupancy.Claim claim = occupancy.tryClaim(knock.entrant());
        if (claim == null) return null;
        // If the game ends an instance as it is created, it would end the next one too.
        Knock terms = claim == Occupancy.Claim.FOUNDER ? knock.withoutReseat() : knock;
        Connection connection = new Connection(seat, terms, inbox, roster, turns, clock, pace);
        return post(connection, false, () -> roster.join(connection, claim, resumeToken), seat::giveUp);
    }

    /** Returns to a seat, or returns null if the instance has ended. */
    @Nullable
    Connection resume(Knock knock, Seat seat, Comeback terms, byte @Nullable [] resumeToken) {
        Connection connection = new Connection(seat, knock, inbox, roster, turns, clock, pace);
        return post(connection, terms.carriesOn(), () -> roster.resume(connection, terms, resumeToken), () -> {});
    }

    /** Takes away a seat whose secret has another on another node. */
    void revoke(Seat seat) {
        inbox.post(() -> roster.revoke(seat));
    }

    /** Turns away, on the instance's thread, those whose turn comes in what is left of its last tick. */
    void shut(String reason) {
        endReason = reason;
    }

    /** Returns what to tell a client that was on its way in when the instance ended. */
    static String tooLate(String endReason) {
        return "the instance ended before this client was seated: " + endReason;
    }

    private @Nullable Connection post(Connection connection, boolean carriesOn, Runnable seat, Runnable undo) {
        boolean posted = inbox.post(new Inbox.Letter() {
            @Override
            public void preview() {
                connection.seat.expectConnection(carriesOn, clock.tick());
            }

            @Override
            public void deliver() {
                if (endReason == null) seat.run();
                else bounce(CloseCode.TRY_LATER, tooLate(endReason));
            }

            @Override
            public void bounce(int code, String reason) {
                undo.run();
                connection.bounce(code, reason);
            }
        });
        return posted ? connection : null;
    }
}
