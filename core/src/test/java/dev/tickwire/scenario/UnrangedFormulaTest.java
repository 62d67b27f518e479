package dev.tickwire.scenario;

import static dev.tickwire.Sync.Role.SINCE;
import static dev.tickwire.Sync.Role.VX;
import static dev.tickwire.Sync.Role.VY;
import static dev.tickwire.Sync.Role.X;
import static dev.tickwire.Sync.Role.Y;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.tickwire.Entity;
import dev.tickwire.Sync;
import org.junit.jupiter.api.Test;

class UnrangedFormulaTest {
    static final class Comet extends Entity {
        @Sync(as = X) float x;
        @Sync(as = Y) float y;
        @Sync(as = VX) float vx = 0.19f;
        @Sync(as = VY) float vy = 9000;
        @Sync(as = SINCE) long since;
    }

    @Test
    void aCatalogClientsLineStaysTrueForTheWholeLifeOfItsSegment() {
        Rig<Yard> rig = Rig.yard(builder -> builder.entities(Comet.class).tickRate(20));
        Comet comet = new Comet();
        CatalogGuest cat = rig.joinByCatalog("Cat");
        rig.game.spawn(comet);
        rig.step();

        double[] position = CatalogGuest.positionOf(cat.all("Comet").get(0), 60_000);

        assertThat(position).containsExactly(new double[] {3000.0 * comet.vx, 3000.0 * comet.vy}, within(0.05));
    }
}
