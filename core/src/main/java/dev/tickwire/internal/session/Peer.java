package dev.tickwire.internal.session;

import dev.tickwire.Identity;
import dev.tickwire.internal.engine.Link;
import dev.tickwire.internal.engine.Parting;
import dev.tickwire.internal.guard.Quota;
import java.net.InetAddress;
import java.util.concurrent.CompletionStage;
import java.util.function.Supplier;

/** A socket as its {@link Session} sees it. Confined to its event loop, apart from {@link #later}. */
public interface Peer {
    Wire wire();

    InetAddress address();

    default Quota quota() {
        return Quota.UNLIMITED;
    }

    /** Returns the way out, for the instance that seats this client. */
    Link link();

    /** Any thread. Runs a task on the loop, unless the session has ended. It may throw as {@link Session#onMessage} may. */
    void later(Runnable task);

    /** Asks the game's admission who the client is. A test may answer in its place, or hold the answer back. */
    default CompletionStage<Identity> identify(Supplier<CompletionStage<Identity>> admission) {
        return admission.get();
    }

    /** Ends the hello deadline, and starts that of silence. */
    void noteAdmitted();

    /**
     * Takes a PING as a sign of life, and owes an answer in place of any that is still owed.
     *
     * @param pong called as the answer is written, which is never before the instance's first message
     */
    void notePing(Supplier<byte[]> pong);

    /** Says that the client had applied this tick's frame when it wrote the message in hand. */
    void noteApplied(long tick);

    /** Closes, in one of the cases for which the catalog wire has no KICK. */
    void closeWithoutKick(int code, String reason, Parting parting);
}
