package dev.tickwire.internal.guard;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class LogThrottleTest {
    private long nowNanos;
    private final LogThrottle throttle = new LogThrottle(() -> nowNanos, 2);

    @Test
    void eachKindHasItsOwnLinesAndTheNextMinutesFirstTellsOfThoseLeftOut() {
        assertThat(Stream.generate(() -> throttle.admit("flood")).limit(5))
                .containsExactly("", " (no more like it for a minute)", null, null, null);
        assertThat(throttle.admit("another")).isEmpty();

        nowNanos += TimeUnit.MINUTES.toNanos(1);
        assertThat(throttle.admit("flood")).isEqualTo(" (3 more like it were not logged)");
    }

    @Test
    void whatAClientPutsInAMessageMakesNoNewKind() {
        assertThat(Stream.of("a", "b")
                        .map(text -> LogThrottle.kindOf(new IllegalStateException(text)))
                        .distinct())
                .hasSize(1);
    }
}
