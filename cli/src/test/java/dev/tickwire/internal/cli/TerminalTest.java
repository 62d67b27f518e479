package dev.tickwire.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.json.JsonMapper;

class TerminalTest {
    static final String OBEYED = "[\\p{Cc}\\p{Cf}&&[^\\n]]";
    static final String TAMED = "\\u001b[2J\\u000aforged\\u009b0m\\u001b]0;x\\u0007\\u202e\\u007f";

    @TempDir
    Path folder;

    @Test
    void noCommandPrintsASchemasControlCharacters() throws IOException {
        String name = JsonMapper.shared().writeValueAsString(Fair.HOSTILE);
        String schema = """
                {"game":%1$s,"tickRate":1,"sendRate":1,"join":[],"instance":[],"owner":[],"entities":[],"commands":[],
                 "player":[{"name":%1$s,"type":%2$s,"values":[%1$s]}]}""";
        Path older = Files.writeString(folder.resolve("older.json"), schema.formatted(name, "\"enum\""));
        Path newer = Files.writeString(folder.resolve("newer.json"), schema.formatted(name, "\"bool\""));
        Path broken = Files.writeString(folder.resolve("broken.json"), schema.formatted(name, name));

        for (Run run : List.of(
                Run.tickwire("schema", older),
                Run.tickwire("schema", older, "--json"),
                Run.tickwire("schema", older, newer),
                Run.tickwire("schema", older, newer, "--json"),
                Run.tickwire("schema", broken))) {
            assertThat(run.out() + run.err())
                    .contains("forged")
                    .doesNotContainPattern(OBEYED)
                    .doesNotContain("\nforged");
        }
    }

    @Test
    void ordinaryTextIsLeftAlone() {
        String text = "Zoë 你好 שלום 👩‍🚀 \\ $1";

        assertThat(Terminal.line(text)).isEqualTo(text);
        assertThat(Terminal.line(Fair.HOSTILE)).isEqualTo(TAMED);
    }

    @Test
    void outputThatIsLostIsAFailureUnlessItsReaderHasLeft() {
        assertThat(runWithOutputThatSays("No space left on device"))
                .isEqualTo(new Run(1, "", "tickwire: standard output: No space left on device\n"));
        assertThat(runWithOutputThatSays("Broken pipe")).isEqualTo(new Run(0, "", ""));
    }

    private static Run runWithOutputThatSays(String message) {
        OutputStream out = new OutputStream() {
            @Override
            public void write(int b) throws IOException {
                throw new IOException(message);
            }
        };
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        int status = Main.run(InputStream.nullInputStream(), out, err, "schema", Duel.class.getName());
        return new Run(status, "", err.toString(UTF_8));
    }
}
