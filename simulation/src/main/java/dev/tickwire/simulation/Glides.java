package dev.tickwire.simulation;

import dev.tickwire.math.Vec2;
import java.util.ArrayList;
import java.util.List;

/** Moves pieces in even steps, which is what both wires try to predict. */
final class Glides {
    private record Glide(Life life, Vec2 step, long lastStep) {}

    private final List<Glide> glides = new ArrayList<>();
    private long steps;

    /** Moves a piece to the nearest point of the field that its fields carry exactly. */
    static void put(Piece.Movable piece, double x, double y) {
        piece.moveTo(snap(x), snap(y));
    }

    private static double snap(double coordinate) {
        return Math.max(0, Math.min(Piece.FIELD, Math.rint(coordinate * 10) / 10));
    }

    void begin(Life life, Vec2 step, int count) {
        glides.add(new Glide(life, step, steps + count));
    }

    void step() {
        steps++;
        glides.removeIf(glide -> glide.life.isOver() || glide.lastStep < steps);
        for (Glide glide : glides) {
            Piece.Movable piece = (Piece.Movable) glide.life.piece;
            put(piece, piece.place().x() + glide.step.x(), piece.place().y() + glide.step.y());
        }
    }
}
