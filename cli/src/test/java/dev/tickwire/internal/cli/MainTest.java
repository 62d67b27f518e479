package dev.tickwire.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class MainTest {
    @Test
    void helpListsTheCommandsAndEachHasItsOwn() {
        assertThat(Run.tickwire("--help").succeeded().out()).contains("generate", "decode");
        assertThat(Run.tickwire("generate", "--help").succeeded().out()).contains("--out=DIR", "CLASS#MEMBER");
        assertThat(Run.tickwire("decode", "-h").succeeded().out()).contains("--schema=FILE", "FRAMES");
        assertThat(Run.tickwire().err()).startsWith("Usage: tickwire");
    }

    @Test
    void versionIsTheBuilds() {
        assertThat(Run.tickwire("--version").succeeded().out().strip()).matches("tickwire \\d+\\.\\d+\\.\\d+\\S*");
    }

    @Test
    void aMistakenCallSaysWhatIsWrongAndWhereHelpIs() {
        assertThat(Run.tickwire("generat").failure()).contains("Did you mean: tickwire generate");
        assertThat(Run.tickwire("decode", "frames").failure()).contains("--schema", "tickwire decode --help");
        assertThat(Run.tickwire("decode", "frames").status()).isEqualTo(2);
    }
}
