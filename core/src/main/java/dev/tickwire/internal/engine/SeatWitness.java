package dev.tickwire.internal.engine;

import org.jspecify.annotations.Nullable;

/** Hears of the seats that other nodes must know about. It is called under any lock, so it takes none. */
public interface SeatWitness {
    SeatWitness NONE = new SeatWitness() {};

    /** Returns this node's {@linkplain Slots slot}. */
    default int slot() {
        return Slots.NONE;
    }

    /**
     * Notes that a secret of a client's making has a seat here, and returns what to run when it no longer has.
     *
     * @param revoke takes the seat away, if another node turns out to have one for that secret
     */
    default Runnable noteSecret(String secret, Runnable revoke) {
        return () -> {};
    }

    /** Does the same for a seat that is tied to an identity. The pool is null for a private instance. */
    default Runnable noteTie(String identityId, @Nullable String pool) {
        return () -> {};
    }
}
