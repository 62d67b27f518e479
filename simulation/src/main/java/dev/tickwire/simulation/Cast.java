package dev.tickwire.simulation;

import static java.util.Objects.requireNonNull;

import dev.tickwire.Entity;
import dev.tickwire.Instance;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The game's own record of what is in its world, so that no check need ask the engine. */
final class Cast {
    /** Spectators are among them. */
    final List<Life> living = new ArrayList<>();

    private final Instance<?, ?> instance;
    private final Map<Integer, Life> latestBySerial = new HashMap<>();

    Cast(Instance<?, ?> instance) {
        this.instance = instance;
    }

    long tick() {
        return instance.tick();
    }

    <P extends Piece> P spawn(P piece) {
        instance.spawn((Entity) piece);
        noteBirth(piece);
        return piece;
    }

    void destroy(Piece piece) {
        instance.destroy((Entity) piece);
        noteDeath(piece);
    }

    void noteBirth(Piece piece) {
        Life life = new Life(piece);
        latestBySerial.put(piece.serial(), life);
        living.add(life);
    }

    void noteDeath(Piece piece) {
        Life life = latestLifeOf(piece);
        life.endTick = tick();
        living.remove(life);
    }

    Life latestLifeOf(Piece piece) {
        return requireNonNull(latestBySerial.get(piece.serial()));
    }

    /** Returns the pieces of a type that are in the world, oldest first. */
    <T> List<T> all(Class<T> type) {
        List<T> found = new ArrayList<>();
        for (Life life : living) {
            boolean isSpectator = life.piece instanceof Pawn pawn && pawn.isSpectator;
            if (type.isInstance(life.piece) && !isSpectator) found.add(type.cast(life.piece));
        }
        return found;
    }

    /** Returns the players and spectators that have a seat. */
    List<Pawn> seated() {
        List<Pawn> found = new ArrayList<>();
        for (Life life : living) {
            if (life.piece instanceof Pawn pawn && pawn.hasClient()) found.add(pawn);
        }
        return found;
    }
}
