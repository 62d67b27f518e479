package dev.tickwire.internal.client;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** What the packed client hides, works out and fills in. */
@SuppressWarnings("FutureReturnValueIgnored")
class PackedViewTest {
    private final RegattaScript script = new RegattaScript().welcome();
    private final Session session = script.session;

    @Test
    void theEpochIsHiddenWhateverItsName() {
        script.play(new Regatta(1, 0).me(7));

        assertThat(session.latest().me()).hasToString("player{x=7}");
    }

    @Test
    void aFormulaWaitsForItsTickAndThenMovesWithNoFurtherNewsAndNoClamp() {
        script.play(new Regatta(2, 0).me(7).boat(4));
        assertThat(session.latest().entities("Boat")).hasToString("[Boat{east=9.0, row=100, since=4, vx=5.0, vy=6.0}]");

        script.play(new Regatta(11, 0));

        assertThat(session.latest().entities("Boat"))
                .hasToString("[Boat{east=11.25, row=103, since=4, vx=5.0, vy=6.0}]");
    }

    @Test
    void theLibrarysEventsAreHiddenAndGiveTheRoundTrip() {
        script.play(new Regatta(1, 0).me(7));
        assertThat(session.rtt()).isEmpty();

        script.play(new Regatta(1, 0).with("RoundTrip", Map.of("ms", 152)).with("CommandBacklog", Map.of("ticks", 3)));
        script.play(new Regatta(1, 0));

        assertThat(session.rtt()).contains(Duration.ofMillis(152));
        assertThatThrownBy(() -> session.on("RoundTrip", event -> {})).hasMessageEndingWith("types are [Laps].");
    }

    @Test
    void theRenderTimeIsTheNewestTickUnlessTheCallerGivesOne() {
        script.play(new Regatta(40, 0).me(7));

        session.send("aim");
        session.send("aim", Map.of("renderTick", 37, "renderPart", 128));

        assertThat(script.sent)
                .containsExactly(
                        Map.of("renderTick", 40, "renderPart", 0), Map.of("renderTick", 37, "renderPart", 128));
    }
}
