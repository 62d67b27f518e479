package dev.tickwire.internal.replication;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tickwire.internal.model.Ints;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GridTest {
    private final Grid grid = new Grid();

    @ParameterizedTest
    @ValueSource(doubles = {1e-3, 1, 1e4, 1e12, 1e30})
    void findsJustWhatAScanOfEveryPointFinds(double scale) {
        Random random = new Random(11);
        double[] radii = {0, scale / 100, scale / 8, scale, scale * 50, Double.POSITIVE_INFINITY};
        for (int round = 0; round < 60; round++) {
            double[][] points = new double[random.nextInt(600)][];
            // Points on a lattice often lie exactly on a cell's edge or a query's.
            Arrays.setAll(points, i ->
                    new double[] {random.nextInt(-40, 40) * scale / 8, random.nextInt(-9, 9) * scale / 8});
            if (points.length > 0 && round % 3 == 0) points[0][0] = scale * 1e6;
            grid.clear();
            for (int i = 0; i < points.length; i++) grid.add(i, points[i][0], points[i][1]);
            grid.index(radii[round % radii.length]);
            for (double radius : radii) {
                double x = random.nextInt(-50, 50) * scale / 8;
                double y = random.nextInt(-12, 12) * scale / 8;
                assertThat(find(x, y, radius))
                        .isEqualTo(IntStream.range(0, points.length)
                                .filter(i -> square(points[i][0] - x) + square(points[i][1] - y) <= square(radius))
                                .toArray());
            }
        }
    }

    @Test
    void whatIsNotFiniteIsNearNothing() {
        grid.add(1, Double.NaN, 0);
        grid.add(2, 0, Double.NEGATIVE_INFINITY);
        grid.add(3, 0, 0);
        grid.index(Double.NaN);

        assertThat(find(0, 0, Double.POSITIVE_INFINITY)).containsExactly(3);
        assertThat(find(Double.NaN, 0, 1)).isEmpty();
        assertThat(find(0, 0, Double.NaN)).isEmpty();
        assertThat(find(0, 0, -1)).isEmpty();
    }

    private int[] find(double x, double y, double radius) {
        Ints found = new Ints();
        grid.collect(x, y, radius, found);
        return IntStream.of(found.toArray()).sorted().toArray();
    }

    private static double square(double value) {
        return value * value;
    }
}
