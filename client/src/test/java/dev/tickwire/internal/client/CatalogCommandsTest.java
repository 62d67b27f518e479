package dev.tickwire.internal.client;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.tickwire.client.Outcome;
import dev.tickwire.internal.wire.catalog.Catalog;
import dev.tickwire.internal.wire.catalog.Tick;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

@SuppressWarnings("FutureReturnValueIgnored")
class CatalogCommandsTest {
    private final CatalogScript script = new CatalogScript().seat();
    private final Session session = script.session;

    @Test
    void paramsAreClampedWrappedAndCutAndOneThatTheCatalogLacksIsDropped() {
        session.send(
                "launch",
                Map.of(
                        "cargo",
                        List.of(Map.of("open", true, "tons", 99)),
                        "hull",
                        Map.of("depth", 24, "name", "Ba€"),
                        "heading",
                        7,
                        "since",
                        -3,
                        "tide",
                        "HIGH",
                        "wind",
                        Map.of("x", -9, "y", 1),
                        "sail",
                        true));

        Map<String, Object> values = script.lastCommand().values();
        assertThat(values)
                .containsEntry("hull.depth", 20.0)
                .containsEntry("hull.name", "Ba")
                .containsEntry("since", 997L)
                .containsEntry("tide", "HIGH")
                .containsEntry("wind", List.of(-5.0, 1.0));
        assertThat((byte[]) values.get("cargo")).containsExactly(1, 1, 50);
        assertThat((Double) values.get("heading")).isCloseTo(7 - 2 * Math.PI, within(0.001));
    }

    @Test
    void aParamThatIsLeftOutIsItsZeroWithinItsRange() {
        session.send("launch", Map.of("cargo", List.of(Map.of())));

        Map<String, Object> values = script.lastCommand().values();
        assertThat(values)
                .containsEntry("hull.name", "")
                .containsEntry("tide", "LOW")
                .containsEntry("wind", List.of(0.0, 0.0));
        assertThat((byte[]) values.get("cargo")).containsExactly(1, 0, 1);
    }

    @Test
    void aWrongNameOrParamThrowsAndUsesNoSeq() {
        assertThatThrownBy(() -> session.send("sink")).hasMessageContaining("[ClientRegion, aim, launch, ring, tow]");
        assertThatThrownBy(() -> session.send("launch", Map.of("hull", 3)))
                .hasMessage("launch.hull is 3, but must be a Map.");
        assertThatThrownBy(() -> session.send("launch", Map.of("tide", "EBB")))
                .hasMessageContaining("one of [LOW, HIGH]");
        assertThatThrownBy(() -> session.send("launch", Map.of("since", 0.5))).hasMessageContaining("a whole number");
        assertThatThrownBy(() -> session.send("tow", Map.of("boats", Collections.nCopies(101, 1))))
                .hasMessageContaining("at most 100 long");
        assertThatThrownBy(() -> session.send("tow", Map.of("boats", Collections.nCopies(60, 1))))
                .hasMessageContaining("the server takes at most 64");

        session.send("ring");

        assertThat(script.sent).hasSize(1);
        assertThat(script.lastCommand().seq()).isEqualTo(1);
    }

    @Test
    void aShortTickIsClampedToThePresentOfTheMessageThatCarriesIt() {
        script.play(new Harbour(10, 0));

        session.send("aim", Map.of("at", 4));
        assertThat(script.lastCommand().values()).containsEntry("at", Harbour.SEATED_TICK + 4);
        session.send("aim", Map.of("at", 11));
        assertThat(script.lastCommand().values()).containsEntry("at", Harbour.SEATED_TICK + 10);
    }

    @Test
    void theRenderTimeIsTheNewestTickOnTheServersClock() {
        script.play(new Harbour(10, 0));

        session.send("aim");

        assertThat(script.lastCommand().values())
                .containsEntry("renderTick", Harbour.SEATED_TICK + 10)
                .containsEntry("renderPart", 0L);
    }

    @Test
    void aRegionIsItsFourCorners() {
        session.setRegion(10, 20, 30, 40);

        assertThat(script.lastCommand().values().get("vertices"))
                .hasToString("[[10.0, 20.0], [30.0, 20.0], [30.0, 40.0], [10.0, 40.0]]");
    }

    @Test
    void aRefusalHasItsCodeAndTheGamesWordsAndWaitsForItsTurn() {
        List<CompletableFuture<Outcome>> outcomes = rings(3);
        script.play(new Harbour(1, 0).with(frame -> frame.writer.ack(3, Tick.Ack.RATE_LIMITED)));
        assertThat(outcomes).noneMatch(CompletableFuture::isDone);

        script.play(new Harbour(2, 0).self(3, 10).with(frame -> {
            frame.writer.ack(2, 200);
            Catalog.EventType refused = Harbour.CATALOG.events().get(1);
            frame.writer.event(refused);
            refused.section().write(frame.out, Map.of("command", 2, "reason", "too loud"));
        }));

        assertThat(outcomes)
                .extracting(outcome -> outcome.join().code() + " " + outcome.join())
                .containsExactly("0 APPLIED", "200 REFUSED: too loud", "1 REFUSED: too many commands");
    }

    @Test
    void aLastSeqThatWasNeverSentSettlesNothing() {
        CompletableFuture<Outcome> ring = session.send("ring");

        script.play(new Harbour(1, 0).self(257, 10));

        assertThat(ring).isNotDone();
    }

    @Test
    void commandsStay255AheadAcrossTheWrapOfTheSeq() {
        int settled = 0;
        rings(300);
        for (int tick = 1; settled < 70_000; tick++) {
            assertThat(script.lastCommand().seq()).isEqualTo((settled + 255) & 0xffff);
            List<CompletableFuture<Outcome>> later = rings(200);
            settled += 200;
            script.sent.clear();
            script.play(new Harbour(tick, 0).self(settled & 0xffff, 10));
            assertThat(script.sent).hasSize(200);
            assertThat(later.get(0)).isNotDone();
        }
    }

    private List<CompletableFuture<Outcome>> rings(int count) {
        return Stream.generate(() -> session.send("ring")).limit(count).toList();
    }
}
