package dev.tickwire.simulation;

import dev.tickwire.math.Vec2;

/** One of the game's entities or players. A type says what more it can do by the interfaces within this. */
interface Piece {
    /** The side of the square in which pieces are put. */
    int FIELD = 200;

    enum Team {
        RED,
        GREEN,
        BLUE
    }

    /** Returns the number by which the checks know it in a client, which no other piece in the run has. */
    int serial();

    /** Changes some field other than its position. */
    void stir(Dice dice, Cast cast);

    default boolean shows(Team viewer) {
        return true;
    }

    default boolean confidesIn(Team viewer) {
        return false;
    }

    default double size() {
        return 0;
    }

    interface Placed extends Piece {
        /** Returns where it is, or where its formula starts. */
        Vec2 place();
    }

    interface Movable extends Placed {
        void moveTo(double x, double y);
    }

    interface Hiding extends Piece {
        void hideOrShow(Dice dice);
    }
}
