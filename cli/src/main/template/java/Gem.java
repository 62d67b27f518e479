package __package__;

import static dev.tickwire.Sync.Role.X;
import static dev.tickwire.Sync.Role.Y;

import dev.tickwire.Entity;
import dev.tickwire.Range;
import dev.tickwire.Sync;

final class Gem extends Entity {
    @Sync(as = X) @Range(min = 0, max = __Class__.WIDTH) final int x;
    @Sync(as = Y) @Range(min = 0, max = __Class__.HEIGHT) final int y;

    Gem(int x, int y) {
        this.x = x;
        this.y = y;
    }
}
