package dev.tickwire.scenario;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.tickwire.Entity;
import dev.tickwire.Sync;
import dev.tickwire.View;
import dev.tickwire.math.Vec3;
import dev.tickwire.scenario.Gallery.Dart;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class FormulaTest {
    private final Rig<Gallery> rig = Gallery.rig(builder -> builder);
    private final Gallery gallery = rig.game;
    private final Guest ada = rig.join("Ada");
    private final CatalogGuest cat = rig.joinByCatalog("Cat");

    private double xOnServer(Dart dart) {
        return gallery.world().positionOf(dart).x();
    }

    private double xByCatalog() {
        return CatalogGuest.positionOf(cat.all("Dart").get(0), gallery.tick())[0];
    }

    @Test
    void itCostsNothingAfterItAppears() {
        Dart dart = gallery.spawn(new Dart(100, 33.3, gallery.tick()));
        rig.step();
        int sent = ada.updates.size();
        rig.step(2000);

        assertThat(xOnServer(dart)).isCloseTo(100 + 33.3 * 2001 / 20, within(1e-9));
        assertThat(ada.updates.subList(sent, ada.updates.size())).hasSize(100).allMatch(update -> update.length == 2);
        assertThat(cat.segments()).isEmpty();
        assertThat(xByCatalog()).isCloseTo(xOnServer(dart), within(0.01));
    }

    @Test
    void theCatalogSaysWhichFieldsMakeTheFormula() {
        gallery.spawn(new Dart(100, 33.3, gallery.tick()));
        rig.step();
        assertThat(cat.all("Dart").get(0).archetype().groups().stream()
                        .flatMap(group -> group.section().fields().stream())
                        .map(field -> field.name() + " " + field.smoothing()))
                .containsExactlyInAnyOrder("vx vx", "vy vy", "since since");
    }

    @Test
    void theServerGoesByTheValuesThatClientsGet() {
        Dart dart = gallery.spawn(new Dart(100.04, 0.04, gallery.tick()));
        rig.step(1000);
        assertThat(gallery.world().positionOf(dart)).isEqualTo(new Vec3(100, 0, 0));
    }

    @Test
    void aSegmentIsRebasedBeforeItsStartWouldWrapEvenOutsideTheRange() {
        Dart dart = gallery.spawn(new Dart(0, -7.7, -50));
        for (int i = 0; i < 14; i++) {
            rig.step(10_000);
            assertThat(xByCatalog()).isCloseTo(xOnServer(dart), within(0.02));
        }
        assertThat(cat.segments()).hasSize(2);
        CatalogGuest late = rig.joinByCatalog("Late");
        assertThat(CatalogGuest.positionOf(late.all("Dart").get(0), gallery.tick())[0])
                .isCloseTo(xOnServer(dart), within(0.02));
    }

    @Test
    void itWaitsForItsStartAndCanBeRedirectedOrLeaveItsRange() {
        Dart dart = gallery.spawn(new Dart(50, 200, gallery.tick() + 5));
        List<Double> xs = new ArrayList<>();
        for (int tick = 1; tick <= 10; tick++) {
            if (tick == 8) {
                dart.x = xOnServer(dart);
                dart.vx = -1000;
                dart.since = gallery.tick();
            }
            rig.step();
            xs.add(xOnServer(dart));
            assertThat(xByCatalog()).isCloseTo(xOnServer(dart), within(0.01));
        }
        assertThat(xs).containsExactly(50.0, 50.0, 50.0, 50.0, 50.0, 60.0, 70.0, 20.0, -30.0, -80.0);
    }

    @Test
    void viewsQueriesAndGridsFollowIt() {
        Rig<Gallery> near =
                Gallery.rig(builder -> builder.view(View.radius(100)).grid("darts", 10_000, Dart.class));
        Guest bob = near.join("Bob");
        near.joinByCatalog("Cat");
        Dart dart = near.game.spawn(new Dart(500, -1000, near.game.tick()));
        List<Integer> ticksInView = new ArrayList<>();
        for (int tick = 1; tick <= 300; tick++) {
            assertThat(near.step()).isTrue();
            if (!bob.all("Dart").isEmpty()) ticksInView.add(tick);
            assertThat(near.game.world().near(Dart.class, 500 - 50 * tick, 0, 1))
                    .containsExactly(dart);
        }
        assertThat(ticksInView).containsExactly(8, 9, 10, 11, 12);
    }

    @Test
    void aTeleportChangesThePackedEpochHoweverOftenItIsCalled() {
        Yard.Ball ball = gallery.spawn(new Yard.Ball(0, 0));
        rig.step();
        for (int calls : new int[] {1, 4, 0}) {
            Object before = ada.each("Ball", "epoch").get(0);
            ball.x += 100;
            for (int i = 0; i < calls; i++) gallery.world().teleport(ball);
            rig.step();
            assertThat(ada.each("Ball", "epoch").get(0).equals(before)).isEqualTo(calls == 0);
        }
    }

    @SuppressWarnings("unused") // Tickwire reads these, by reflection.
    static final class Crooked extends Entity {
        @Sync(as = Sync.Role.X) double x;
        @Sync(as = Sync.Role.Y) double y;
        @Sync(as = Sync.Role.VX) double vx;
        @Sync(as = Sync.Role.VZ) double vz;
        @Sync int epoch;
    }

    @Test
    void halfAFormulaIsAFault() {
        assertThatThrownBy(() -> Gallery.rig(builder -> builder.entities(Crooked.class)))
                .hasMessageContainingAll(
                        "Crooked.vx is only part of a position. Mark another field @Sync(as = VY), and another field @Sync(as = SINCE).",
                        "Crooked.vz is only part of a position. Mark another field @Sync(as = Z).",
                        "Crooked.epoch has the name that Tickwire gives to the field that tells clients of a teleport");
    }
}
