package dev.tickwire.scenario;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tickwire.View;
import dev.tickwire.World;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Views that are one player's own, and objects that have a size. */
class OwnViewTest {
    private final Rig<Heist> rig = Heist.rig(View.radius(100).orClientRegion(600));
    private final Heist game = rig.game;

    @ParameterizedTest
    @EnumSource
    void aViewCanBeSetInOnJoinAndChangedAndOutlastsADrop(Eye.Wire wire) {
        Eye bob = new Eye(rig, wire, 0);
        for (int x : List.of(50, 300, 900)) game.put(new Heist.Coin(), x, 0, x);
        game.whenJoined = agent -> game.world().setView(agent, View.radius(400));
        Eye ada = new Eye(rig, wire, 0);
        assertThat(ada.tags("Coin")).containsOnly(50, 300);

        game.world().setView(ada.agent, View.everything());
        ada.resume();
        assertThat(ada.tags("Coin")).containsOnly(50, 300, 900);

        game.world().setView(ada.agent, View.radius(10));
        rig.step();
        assertThat(ada.tags("Coin")).isEmpty();
        assertThat(bob.tags("Coin")).containsOnly(50);
    }

    @Test
    void aGameThatShowsEverythingCanNarrowOneViewAndWidenItAgain() {
        Rig<Yard> yard = Rig.yard();
        Guest ada = yard.join("Ada");
        yard.game.spawn(new Yard.Ball(900, 0));
        yard.step();
        yard.game.world().setView(yard.game.kid("Ada"), View.radius(10));
        yard.step();
        assertThat(ada.all("Ball")).isEmpty();

        yard.game.world().setView(yard.game.kid("Ada"), View.everything());
        yard.step();
        assertThat(ada.all("Ball")).hasSize(1);
    }

    @ParameterizedTest
    @EnumSource
    void aViewAndNearEventsFollowAnEntityUntilItIsDestroyed(Eye.Wire wire) {
        Eye ada = new Eye(rig, wire, 0);
        game.put(new Heist.Coin(), 1, 0, 50);
        game.put(new Heist.Coin(), 2, 0, 850);
        Heist.Safe drone = game.put(new Heist.Safe(), 3, 0, 900);
        game.world().follow(ada.agent, drone);
        game.events().near(900, 0, 10, new Heist.Tip(1, null));
        game.events().near(0, 0, 10, new Heist.Tip(2, null));
        rig.step();
        assertThat(ada.tags("Coin")).containsOnly(2);
        assertThat(ada.tags("player")).containsOnly(ada.agent.tag);
        assertThat(ada.tipNumbers()).containsExactly(1);

        game.destroy(drone);
        rig.step();
        assertThat(ada.tags("Coin")).containsOnly(1);
    }

    @Test
    void aViewThatIsSetCanShrinkOrForbidAClientsRegion() {
        Eye ada = Eye.nosy(rig, 0);
        for (int x : List.of(50, 550, 700)) game.put(new Heist.Coin(), x, 0, x).y = 50;
        ada.catalog().see(500, 0, 900, 0, 900, 100, 500, 100);
        rig.step();
        assertThat(ada.tags("Coin")).containsOnly(550, 700);

        game.world().setView(ada.agent, View.radius(100).orClientRegion(100));
        rig.step();
        assertThat(ada.tags("Coin")).containsOnly(700);

        game.world().setView(ada.agent, View.radius(100));
        rig.step();
        assertThat(ada.tags("Coin")).containsOnly(50);

        game.world().setView(ada.agent, View.radius(1e6));
        rig.step();
        assertThat(ada.tags("Coin")).hasSize(3);
    }

    @Test
    void aViewOrTargetThatCanNotBeIsRefusedWithItsCause() {
        Rig<Yard> yard = Rig.yard();
        yard.join("Ada");
        World world = yard.game.world();
        Yard.Kid ada = yard.game.kid("Ada");
        Heist.Agent bob = new Eye(rig, Eye.Wire.PACKED, 0).agent;

        assertThatThrownBy(() -> world.setView(ada, View.radius(Double.NaN))).hasMessageContaining("radius is NaN");
        assertThatThrownBy(() -> world.setView(ada, View.radius(1).orClientRegion(1)))
                .hasMessageContaining("Add orClientRegion");
        assertThatThrownBy(() -> game.world().setView(bob, View.radius(1).orClientRegion(601)))
                .hasMessageContaining("up to the 600.0");
        assertThatThrownBy(() -> world.follow(ada, new Yard.Sign(""))).hasMessageContaining("Sign has no position");
    }

    @ParameterizedTest
    @EnumSource
    void anObjectEntersAndLeavesByItsEdge(Eye.Wire wire) {
        Eye ada = new Eye(rig, wire, 0);
        Heist.Planet planet = game.put(new Heist.Planet(), 1, 0, 800);
        List<Boolean> seen = new ArrayList<>();
        for (double radius : List.of(699.0, 700.0, 691.0, 689.0, Double.POSITIVE_INFINITY, Double.NaN)) {
            planet.radius = radius;
            rig.step();
            seen.add(ada.tags("Planet").contains(1));
        }
        assertThat(seen).containsExactly(false, true, true, false, true, false);
    }

    @Test
    void aRegionGoesByAnObjectsEdge() {
        Eye ada = new Eye(rig, Eye.Wire.CATALOG, 0);
        game.put(new Heist.Planet(), 1, 0, 900).radius = 310;
        game.put(new Heist.Planet(), 2, 0, 900).radius = 290;
        ada.catalog().see(500, 0, 600, 0, 600, 100, 500, 100);
        rig.step(2);
        assertThat(ada.tags("Planet")).containsOnly(1);
    }

    @Test
    void nearFindsWhatAPlainSearchOfEdgesDoes() {
        new Eye(rig, Eye.Wire.PACKED, 0);
        Random random = new Random(3);
        for (int query = 0; query < 300; query++) {
            Heist.Planet planet = new Heist.Planet();
            planet.y = random.nextInt(1000);
            planet.radius = random.nextInt(4) == 0 ? 0 : Math.pow(2, random.nextDouble(-3, 9));
            game.put(planet, query, 0, random.nextInt(1000));
            if (query % 50 == 0) rig.step();
            double x = random.nextDouble(1000);
            double y = random.nextDouble(1000);
            double radius = random.nextDouble(80);

            assertThat(game.world().near(Heist.Planet.class, x, y, radius))
                    .containsExactlyInAnyOrderElementsOf(game.world().all(Heist.Planet.class).stream()
                            .filter(each -> Math.hypot(each.x - x, each.y - y) <= radius + each.radius)
                            .toList());
        }
    }
}
