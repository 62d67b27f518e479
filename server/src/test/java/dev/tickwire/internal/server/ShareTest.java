package dev.tickwire.internal.server;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class ShareTest {
    @Test
    void itRisesAndFallsOverItsWindow() {
        Share share = new Share(4, 100, 0);
        List<Double> values = new ArrayList<>();
        for (int look = 1; look <= 9; look++) {
            share.look(100L * Math.min(look, 5), 100L * look);
            values.add(share.value());
        }
        assertThat(values).containsExactly(0.25, 0.5, 0.75, 1.0, 1.0, 0.75, 0.5, 0.25, 0.0);
    }
}
