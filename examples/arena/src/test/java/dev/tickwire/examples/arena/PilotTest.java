package dev.tickwire.examples.arena;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PilotTest {
    @Test
    void aNameIsKeptOnOneLine() {
        assertThat(Pilot.human(0, "  Zoë\n\t<b> ").name()).isEqualTo("Zoë <b>");
    }

    @Test
    void aBlankNameIsReplaced() {
        assertThat(Pilot.human(2, " \u00a0").name()).isEqualTo("Pilot 3");
    }

    @Test
    void theFirst360PilotsAllDifferInColour() {
        assertThat(IntStream.range(0, 360).map(i -> Pilot.bot(i).hue())).doesNotHaveDuplicates();
    }
}
