package dev.tickwire.simulation;

import org.jspecify.annotations.Nullable;

/** A piece from one spawn until it is destroyed. Spawned again, it is another object to every client. */
final class Life {
    final Piece piece;

    /** The tick of the first send that found it. */
    long firstSendTick = Long.MAX_VALUE;

    /** The tick on which it was destroyed. */
    long endTick = Long.MAX_VALUE;

    /** Its latest, which moments share for as long as nothing changes. */
    @Nullable
    Portrait portrait;

    Life(Piece piece) {
        this.piece = piece;
    }

    boolean isOver() {
        return endTick != Long.MAX_VALUE;
    }

    @Override
    public String toString() {
        return piece.toString();
    }
}
