package dev.tickwire.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import dev.tickwire.View;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ViewTest {
    private final Rig<Yard> rig =
            Rig.yard(builder -> builder.view(View.radius(100)).seats(100));
    private final Yard yard = rig.game;

    @Test
    void anObjectEntersAtTheRadiusAndLeavesATenthFurtherOut() {
        Guest ada = rig.join("Ada");
        Yard.Ball ball = yard.spawn(new Yard.Ball(0, 0));
        List<Integer> held = new ArrayList<>();

        for (double x : new double[] {100.1, 100, 110, 110.1, 105, 99}) {
            ball.x = x;
            rig.step();
            held.add(ada.all("Ball").size());
        }

        assertThat(held).containsExactly(0, 1, 1, 0, 0, 1);
    }

    @Test
    void anObjectWithNoPositionIsInEveryView() {
        Guest ada = rig.join("Ada");
        yard.spawn(new Yard.Sign("keep off"));
        rig.step();
        yard.kid("Ada").x = 4000;
        rig.step();

        assertThat(ada.each("Sign", "text")).containsExactly("keep off");
    }

    @Test
    void aLargeViewFillsOverSeveralUpdatesNearestFirst() {
        yard.whenCreated = () -> {
            for (int i = 20_000; i > 0; i--) yard.spawn(new Yard.Ball(i % 1000 / 10.0, 0));
        };

        Guest ada = rig.join("Ada");

        List<Object> first = ada.each("Ball", "x");
        assertThat(ada.lastUpdate().length).isBetween(63 * 1024, 64 * 1024 + 32);
        assertThat(first).extracting(x -> (double) x).isSorted().allMatch(x -> x <= first.size() / 200.0);
        rig.step(3);
        assertThat(ada.all("Ball")).hasSize(20_000);
    }

    @Test
    void objectsLargerThanAnUpdatesShareStillArriveOneAtATime() {
        Rig<Yard> open = Rig.yard();
        Guest ada = open.join("Ada");
        for (int i = 0; i < 2; i++) open.game.spawn(new Yard.Sign("x".repeat(70_000)));

        open.step();
        assertThat(ada.all("Sign")).hasSize(1);
        open.step();
        assertThat(ada.all("Sign")).hasSize(2);
    }

    @ParameterizedTest
    @ValueSource(doubles = {150, Double.POSITIVE_INFINITY})
    void everyUpdateLeavesAViewerHoldingJustWhatItShould(double radius) {
        Rig<Yard> run = Rig.yard(builder -> builder.view(View.radius(radius)));
        Random random = new Random(7);
        Map<Guest, Set<Yard.Ball>> expected = new LinkedHashMap<>();
        for (int i = 0; i < 6; i++) expected.put(run.join("kid" + i), new HashSet<>());
        for (int tick = 0; tick < 400; tick++) {
            churn(run.game, random);
            for (Guest guest : expected.keySet()) guest.ready ^= random.nextInt(guest.ready ? 10 : 3) == 0;
            run.step();
            expected.forEach((guest, balls) -> {
                if (!guest.ready) return;
                Yard.Kid kid = run.game.kid((String) guest.me().get("name"));
                balls.removeIf(ball -> !run.game.world().contains(ball) || distance(kid, ball) > radius * 1.1);
                run.game.world().all(Yard.Ball.class).stream()
                        .filter(ball -> distance(kid, ball) <= radius)
                        .forEach(balls::add);
                assertThat(guest.all("Ball").stream()
                                .map(ball -> ball.get("x") + "," + ball.get("y"))
                                .sorted())
                        .isEqualTo(balls.stream()
                                .map(ball -> ball.x + "," + ball.y)
                                .sorted()
                                .toList());
            });
        }
        assertThat(expected.values()).allMatch(balls -> !balls.isEmpty());
    }

    @Test
    void aTickAllocatesNothingForEachObjectOrViewer() {
        for (int i = 0; i < 100; i++) rig.join("kid" + i).decoding = false;
        Yard.Ball[] balls = new Yard.Ball[500];
        Arrays.setAll(balls, i -> yard.spawn(new Yard.Ball(i % 200, 0)));
        yard.whenTicked = () -> {
            for (Yard.Ball ball : balls) ball.x = (ball.x + 7) % 200;
        };
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        rig.step(200);

        long before = threads.getCurrentThreadAllocatedBytes();
        rig.step(100);
        long bytesPerTick = (threads.getCurrentThreadAllocatedBytes() - before) / 100;

        assertThat(rig.engine.occupancy().count().players()).isEqualTo(100);
        assertThat(bytesPerTick)
                .as("under one smallest object for each of the 100 viewers")
                .isLessThan(100 * 16 / 2);
    }

    private static void churn(Yard game, Random random) {
        for (Yard.Ball ball : game.world().all(Yard.Ball.class)) {
            if (random.nextInt(40) == 0) game.destroy(ball);
            if (random.nextBoolean()) ball.x = Math.abs(ball.x + random.nextInt(-20, 21));
        }
        for (int i = random.nextInt(12); i > 0; i--)
            game.spawn(new Yard.Ball(random.nextInt(600), random.nextInt(600)));
        for (Yard.Kid kid : game.players()) {
            kid.x = Math.floorMod((int) kid.x + random.nextInt(-10, 30), 600);
            kid.y = Math.floorMod((int) kid.y + random.nextInt(-10, 15), 600);
        }
    }

    private static double distance(Yard.Kid kid, Yard.Ball ball) {
        return Math.hypot(kid.x - ball.x, kid.y - ball.y);
    }
}
