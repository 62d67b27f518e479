package dev.tickwire.simulation;

import static dev.tickwire.Sync.Audience.OWNER;
import static dev.tickwire.Sync.Role.X;
import static dev.tickwire.Sync.Role.Y;

import dev.tickwire.MaxSize;
import dev.tickwire.Player;
import dev.tickwire.Range;
import dev.tickwire.Sync;
import dev.tickwire.math.Vec2;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A player, a spectator or a bot. */
class Pawn extends Player implements Piece.Movable {
    @Sync final int serial;
    @Sync(as = X) @Range(min = 0, max = FIELD, decimals = 1) double x;
    @Sync(as = Y) @Range(min = 0, max = FIELD, decimals = 1) double y;
    @Sync Team team = Team.RED;
    @Sync Things.@Nullable Crate carried;
    @Sync(to = OWNER) int ordersRun;
    @Sync(to = OWNER) @MaxSize(items = Things.MOST_ITEMS) @Range(min = 0, max = 99) final List<Integer> pocket = new ArrayList<>();

    /** The number of the visitor that joined as this. A bot has none. */
    int visitor = -1;

    boolean isSpectator;

    /** The number of the first event that its latest connection may be sent. */
    int firstEvent;

    /** Null while it has the game's own. */
    Rules.@Nullable Reach reach;

    @Nullable
    Piece followed;

    Pawn(int serial) {
        this.serial = serial;
    }

    boolean hasClient() {
        return visitor >= 0;
    }

    @Override
    public int serial() {
        return serial;
    }

    @Override
    public void stir(Dice dice, Cast cast) {
        if (dice.oneIn(2)) Things.edit(pocket, dice.upTo(99), dice);
        else carried = dice.amongOrNone(cast.all(Things.Crate.class));
    }

    @Override
    public Vec2 place() {
        return new Vec2(x, y);
    }

    @Override
    public void moveTo(double x, double y) {
        this.x = x;
        this.y = y;
    }

    @Override
    public String toString() {
        return "player " + serial;
    }
}
