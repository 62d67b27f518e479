package dev.tickwire.simulation;

import dev.tickwire.math.Vec2;
import java.util.Map;
import java.util.Set;

/** An event that the game has sent. */
record Notice(int number, String type, Map<String, Object> values, Notice.Address address) {
    sealed interface Address {}

    record ToAll() implements Address {}

    record ToOne(Pawn pawn) implements Address {}

    /** Its radius is irrational, so that nobody is on the edge. */
    record Near(Vec2 place, double radius) implements Address {}

    /** The send makes this an {@link About}. */
    record ToHolders(Life life) implements Address {}

    /** For the holders of a piece, as the send found it. */
    record About(Life life, boolean isOver, Set<Piece.Team> seenBy) implements Address {}

    Notice asOfSend() {
        if (!(address instanceof ToHolders holders)) return this;
        Life life = holders.life;
        return new Notice(number, type, values, new About(life, life.isOver(), Portrait.teamsThat(life.piece::shows)));
    }
}
