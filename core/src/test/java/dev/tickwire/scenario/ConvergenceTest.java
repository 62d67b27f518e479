package dev.tickwire.scenario;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.tickwire.View;
import dev.tickwire.internal.wire.catalog.CatalogMirror.Held;
import dev.tickwire.internal.wire.catalog.Tick;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Whatever frames are skipped, a catalog viewer's next one takes it to the present. */
class ConvergenceTest {
    private static final double RADIUS = 400;

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4})
    void aViewerSkippedAtRandomHoldsWhatIsInViewWithNoAnomaly(int seed) {
        SplittableRandom random = new SplittableRandom(seed);
        Rig<Yard> rig = Rig.yard(builder -> builder.view(View.radius(RADIUS)).tickRate(seed % 2 == 0 ? 20 : 50));
        List<CatalogGuest> guests =
                IntStream.range(0, 3).mapToObj(i -> rig.joinByCatalog("k" + i)).toList();
        int[] stalledUntil = new int[guests.size()];
        int shouts = 0;
        for (int tick = 0; tick < 1500; tick++) {
            stir(rig.game, random);
            if (random.nextInt(5) == 0) rig.game.events().toAll(new Yard.Shout("" + shouts++));
            for (int i = 0; i < guests.size(); i++) {
                if (tick > stalledUntil[i] + 5 && random.nextInt(10) == 0)
                    stalledUntil[i] = tick + random.nextInt(1 << random.nextInt(8));
                guests.get(i).ready = tick >= stalledUntil[i];
            }
            rig.step();
            for (int i = 0; i < guests.size(); i++) {
                CatalogGuest guest = guests.get(i);
                if (guest.mirror().tick() != rig.game.tick()) continue;
                check(guest, rig.game, rig.game.kid("k" + i));
                assertThat(lastShout(guest)).isEqualTo(shouts - 1);
            }
        }
        assertThat(guests).allSatisfy(guest -> {
            assertThat(guest.closeCode).isZero();
            assertThat(guest.frames).hasSizeGreaterThan(100).anyMatch(frame -> frame.has(Tick.RESET));
            assertThat(guest.heard("Shout")).hasSize(lastShout(guest) + 1);
        });
    }

    private static int lastShout(CatalogGuest guest) {
        List<Map<String, Object>> shouts = guest.heard("Shout");
        return shouts.isEmpty()
                ? -1
                : Integer.parseInt((String) shouts.get(shouts.size() - 1).get("text"));
    }

    /** A ball's kickedAt is also its name here, since no two are given the same. */
    private static void stir(Yard yard, SplittableRandom random) {
        yard.score = random.nextInt(3);
        Yard.Ball fresh = yard.spawn(new Yard.Ball(random.nextDouble(2000), random.nextDouble(1000)));
        fresh.kickedAt = yard.tick();
        for (Yard.Ball ball : yard.world().all(Yard.Ball.class)) {
            if (random.nextInt(80) == 0) yard.destroy(ball);
            else if (ball.kickedAt % 3 == 0) ball.x += 3.21;
            else if (random.nextInt(4) == 0) ball.y += random.nextDouble(30);
        }
        for (Yard.Kid kid : yard.players()) {
            kid.x += random.nextDouble(5);
            if (random.nextInt(8) == 0) kid.sweets = random.nextInt(100);
            if (random.nextInt(8) == 0) kid.favourite = fresh;
            if (random.nextInt(60) > 0) continue;
            kid.x = random.nextDouble(2000);
            yard.world().teleport(kid);
        }
    }

    private static void check(CatalogGuest guest, Yard yard, Yard.Kid own) {
        Map<Object, Held> held = guest.all("Ball").stream()
                .collect(Collectors.toMap(ball -> ball.values().get("kickedAt"), ball -> ball));
        for (Yard.Ball ball : yard.world().all(Yard.Ball.class)) {
            Held shown = held.remove(ball.kickedAt);
            double distance = Math.hypot(ball.x - own.x, ball.y - own.y);
            if (shown == null) {
                assertThat(distance).isGreaterThan(RADIUS - 0.2);
                continue;
            }
            assertThat(distance).isLessThan(RADIUS * 1.1 + 0.2);
            assertThat(CatalogGuest.positionOf(shown, yard.tick()))
                    .containsExactly(new double[] {ball.x, ball.y}, within(0.05));
            assertThat(guest.me().values().get("favourite").equals(shown.netId()))
                    .isEqualTo(own.favourite == ball);
        }
        assertThat(held).as("balls that are no more").isEmpty();
        assertThat(guest.mirror().self().values()).containsEntry("sweets", (long) own.sweets);
        assertThat(guest.all("instance").get(0).values()).containsEntry("score", (long) yard.score);
    }
}
