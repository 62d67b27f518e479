package dev.tickwire.acceptance.crosslanguage;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tickwire.acceptance.crosslanguage.NodeClients.Outcome;
import dev.tickwire.acceptance.crosslanguage.Type.Struct;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/** Follows one client's commands from the page to the game, and their outcomes back. */
final class CommandLedger {
    /** The engine's rate limit may refuse commands only once a client has sent this many in one go. */
    private static final int BURST = 200;

    private static final Outcome RATE_LIMITED = new Outcome(false, "too many commands");

    private final Deque<Sent> unconsumed = new ArrayDeque<>();
    private final List<Outcome> unreported = new ArrayList<>();
    private int inInbox;
    private boolean hasBurst;
    private long consumed;

    record Sent(Struct type, Record params) {}

    void sentByPage(List<Sent> commands) {
        unconsumed.addAll(commands);
        hasBurst |= commands.size() >= BURST;
    }

    void reachedEngine() {
        inInbox++;
    }

    /** Returns the command that the game must have just been handed. */
    Sent consume(Outcome outcome) {
        inInbox--;
        consumed++;
        unreported.add(outcome);
        return unconsumed.remove();
    }

    /** A tick consumes all that has arrived. What the game didn't hear is the tail that the rate limit cut off. */
    void endTick() {
        if (inInbox > 0)
            assertThat(hasBurst)
                    .as("%d commands never reached the game", inInbox)
                    .isTrue();
        while (inInbox > 0) consume(RATE_LIMITED);
    }

    long consumed() {
        return consumed;
    }

    boolean isIdle() {
        return unconsumed.isEmpty();
    }

    /** Tells whether the client is holding commands back, until the ack makes room. */
    boolean isHoldingBack() {
        return unconsumed.size() > inInbox;
    }

    /** An update settles every command that has been consumed, and no other. */
    void checkOutcomes(List<Outcome> reported) {
        assertThat(reported.stream()
                        .map(each ->
                                !each.ok() && each.reason().startsWith(RATE_LIMITED.reason()) ? RATE_LIMITED : each)
                        .toList())
                .as("the commands' outcomes")
                .isEqualTo(unreported);
        unreported.clear();
    }
}
