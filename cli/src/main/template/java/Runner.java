package __package__;

import static dev.tickwire.Sync.Audience.OWNER;
import static dev.tickwire.Sync.Role.X;
import static dev.tickwire.Sync.Role.Y;

import dev.tickwire.MaxSize;
import dev.tickwire.Player;
import dev.tickwire.Range;
import dev.tickwire.Sync;

/** A player. The narrower a field's range, the fewer bits it takes. */
final class Runner extends Player {
    static final int TOP_SPEED = 300;

    @Sync(as = X) @Range(min = 0, max = __Class__.WIDTH, decimals = 1) double x;
    @Sync(as = Y) @Range(min = 0, max = __Class__.HEIGHT, decimals = 1) double y;
    @Sync @MaxSize(bytes = 24) String name;
    @Sync @Range(min = 0, max = 359) int hue;
    @Sync @Range(min = 0, max = 99) int gems;
    @Sync(to = OWNER) @Range(min = 0, max = TOP_SPEED) int speed = TOP_SPEED; // Nobody else is sent this.

    /** Gems are heavy, which lets the others catch up. */
    void carry(int count) {
        gems = count;
        speed = Math.max(TOP_SPEED / 2, TOP_SPEED - 12 * count);
    }
}
