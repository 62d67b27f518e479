package dev.tickwire.simulation;

import dev.tickwire.Entity;
import dev.tickwire.math.Vec2;

/** Sends a game's events, and has each written down with whom it is for. */
final class Announcements {
    private Announcements() {}

    static void makeAny(Arena<?> arena, Dice dice) {
        Pawn pawn = dice.amongOrNone(arena.cast.seated());
        Piece piece = dice.amongOrNone(arena.cast.all(Piece.class));
        if (pawn != null && dice.oneIn(4)) {
            arena.events().to(pawn, compose(arena, new Notice.ToOne(pawn), dice));
            arena.stage.note(Deed.EVENT_TO_ONE, pawn);
        } else if (piece != null && dice.oneIn(3)) {
            toViewers(arena, piece, dice);
        } else if (dice.oneIn(2)) {
            Notice.Near near = new Notice.Near(
                    new Vec2(dice.upTo(Piece.FIELD), dice.upTo(Piece.FIELD)), dice.between(20, 120) + Math.PI);
            arena.events().near(near.place().x(), near.place().y(), near.radius(), compose(arena, near, dice));
            arena.stage.note(Deed.EVENT_NEAR, near);
        } else {
            arena.events().toAll(compose(arena, new Notice.ToAll(), dice));
            arena.stage.note(Deed.EVENT_TO_ALL, "");
        }
    }

    static void toViewers(Arena<?> arena, Piece piece, Dice dice) {
        arena.events()
                .toViewers((Entity) piece, compose(arena, new Notice.ToHolders(arena.cast.latestLifeOf(piece)), dice));
        arena.stage.note(Deed.EVENT_TO_HOLDERS, piece);
    }

    private static Record compose(Arena<?> arena, Notice.Address address, Dice dice) {
        int number = arena.chronicle.nextEvent();
        Record event = dice.oneIn(2)
                ? new Arena.Chime(number, arena.tick())
                : new Arena.Signal(
                        number,
                        dice.amongOrNone(arena.cast.all(Things.Crate.class)),
                        dice.amongOrNone(arena.cast.all(Pawn.class)));
        arena.chronicle.noteEvent(event, address);
        return event;
    }
}
