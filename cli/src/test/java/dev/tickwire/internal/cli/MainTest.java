package dev.tickwire.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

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

    @Test
    void everyCommandHasExamplesAndAVersion() {
        List<String> commands = Pattern.compile("(?m)^  (\\w+)  ")
                .matcher(Run.tickwire("--help").out())
                .results()
                .map(found -> found.group(1))
                .toList();

        assertThat(commands).contains("bots", "completion", "decode", "generate", "schema", "watch");
        for (String command : commands) {
            assertThat(Run.tickwire(command, "--help").succeeded().out())
                    .containsPattern("(?s)Examples?:.*tickwire " + command);
            assertThat(Run.tickwire(command, "--version").succeeded()).isEqualTo(Run.tickwire("--version"));
        }
    }

    @Test
    void bashCompletesCommandsAndOptions(@TempDir Path folder) throws Exception {
        Files.writeString(
                folder.resolve("completion.bash"),
                Run.tickwire("completion").succeeded().out());
        String complete = """
                source ./completion.bash
                try() { COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); COMP_LINE="$*"; _complete_tickwire; echo "${COMPREPLY[@]}"; }
                try tickwire wat
                try tickwire bots --dur
                """;

        assertThat(Run.program(folder, "bash", "-c", complete).succeeded().out())
                .isEqualTo("watch\n--duration\n");
    }
}
