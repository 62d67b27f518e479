package dev.tickwire.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tickwire.cli.Tickwire;
import dev.tickwire.internal.wire.BitWriter;
import dev.tickwire.internal.wire.packed.PackedMessages;
import dev.tickwire.internal.wire.packed.Revision;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class DecodeTest {
    private static final Path VECTORS = Run.ROOT.resolve("vectors/packed");

    @TempDir
    Path folder;

    private Path schema;
    private Path frames;
    private final List<String> lines = new ArrayList<>();
    private final List<JsonNode> expected = new ArrayList<>();

    @SuppressWarnings("StreamResourceLeak") // Closing the whole closes both.
    static List<String> streams() throws IOException {
        try (Stream<Path> files = Stream.concat(Files.list(VECTORS), Files.list(VECTORS.resolveSibling("packed2")))) {
            return files.map(file -> VECTORS.relativize(file).toString())
                    .filter(name -> name.endsWith(".json") && !name.equals("values.json") && !name.endsWith("bad.json"))
                    .toList();
        }
    }

    @ParameterizedTest
    @MethodSource("streams")
    void eachUpdatePrintsItsAfter(String vector) throws IOException {
        load(vector);

        assertThat(printed(decode(String.join("\n", lines) + "\n").succeeded()))
                .isNotEmpty()
                .isEqualTo(expected);
    }

    @Test
    void eachSingleValuePrintsAsDecoded() throws IOException {
        load("tiny.json");
        for (JsonNode value : JsonMapper.shared().readTree(VECTORS.resolve("values.json"))) {
            String field = value.get("field").toString().replaceFirst("\\{", "{\"name\":\"v\",");
            Files.writeString(schema, """
                    {"game":"g","tickRate":1,"sendRate":1,"join":[],"instance":[],"player":[%s],"owner":[],
                     "entities":[],"commands":[]}""".formatted(field));
            BitWriter update = new BitWriter();
            update.writeInt(1); // no time, no ack, none gone, and one to appear
            ("0" + value.get("bits").stringValue()).chars().forEach(bit -> update.write(bit - '0', 1));
            byte[] welcome = new PackedMessages(SchemaFile.read(schema), Revision.ONE).welcome(1);

            Run run = decode(
                    HexFormat.of().formatHex(welcome) + "\n" + HexFormat.of().formatHex(update.toBytes()));

            assertThat(printed(run.succeeded()).get(0).at("/objects/1/fields/v").doubleValue())
                    .isEqualTo(value.get("decoded").doubleValue());
        }
    }

    @Test
    void filesAsPeopleSaveThemReadLikeCleanOnes() throws IOException {
        load("ships.json");
        Files.writeString(schema, "\uFEFF" + Files.readString(schema).replace("\n", " \r\n"));
        String untidy = "\uFEFF" + String.join(" \t\r\n\r\n  ", lines).toUpperCase(Locale.ROOT);

        assertThat(printed(decode(untidy).succeeded())).isEqualTo(expected);
        assertThat(printed(decode(String.join("\r", lines).replaceAll("\\w\\w", "$0 "))
                        .succeeded()))
                .isEqualTo(expected);
    }

    @Test
    void aDashReadsStandardInput() throws IOException {
        load("tiny.json");

        Run run = Run.tickwireReading(String.join("\n", lines) + "\nzz", "decode", "--schema", schema, "-");

        assertThat(printed(run)).isEqualTo(expected);
        assertThat(run.failure()).isEqualTo("tickwire: standard input:12: 'z' is not a hex digit");
    }

    @ParameterizedTest
    @CsvSource({
        "030, an odd number of hex digits (3)",
        "0x0300, is not a hex digit",
        "0300, cut short",
        "03000100, netId 0 can't be gone"
    })
    void aFaultNamesItsLineAndKeepsWhatCameBefore(String bad, String cause) throws IOException {
        load("ships.json");
        lines.addAll(3, List.of("", bad));

        Run run = decode(String.join("\n", lines));

        assertThat(printed(run)).isEqualTo(expected.subList(0, 2));
        assertThat(run.failure()).startsWith("tickwire: " + frames + ":5: ").contains(cause);
    }

    @Test
    void theWrongFilesAreNamed() throws IOException {
        load("tiny.json");

        assertThat(decode("\n").failure()).contains("frames.txt: there are no messages");
        assertThat(decode(lines.get(1)).failure()).contains("frames.txt:1: not a welcome", "8 bytes");
        assertThat(decode("0255a46de497563c").failure()).contains("schema.json", "42e00669", "0255a46d");
        assertThat(decode("\u001b[2J").failure()).endsWith("'\\u001b' is not a hex digit");
        Files.writeString(frames, lines.get(0), UTF_16);
        assertThat(Run.tickwire("decode", "--schema", schema, frames).failure()).contains("not UTF-8");
        assertThat(Run.tickwire("decode", "--schema", schema, "absent").failure())
                .endsWith("absent: no such file");
        Files.writeString(schema, "{\n\"game\": tiny}");
        assertThat(decode(lines.get(0)).failure()).contains("schema.json: the schema is not JSON at line 2");
    }

    @Test
    void theRealProgramPrintsUtf8InAnAsciiLocaleAndExitsWithItsStatus() throws Exception {
        load("additions.json");
        Files.writeString(frames, String.join("\n", lines) + "\n00");
        Path java = Path.of(System.getProperty("java.home"), "bin", "java");

        Run run = Run.program(
                folder,
                java,
                "-cp",
                System.getProperty("java.class.path"),
                Tickwire.class.getName(),
                "decode",
                "--schema",
                schema,
                frames);

        assertThat(run.out()).contains("Zoë");
        assertThat(printed(run)).isEqualTo(expected);
        assertThat(run.status()).isEqualTo(1);
    }

    private void load(String name) throws IOException {
        JsonNode vector = JsonMapper.shared().readTree(VECTORS.resolve(name));
        schema = Files.writeString(
                folder.resolve("schema.json"), vector.get("schema").toPrettyString());
        frames = folder.resolve("frames.txt");
        lines.add(vector.at("/welcome/hex").stringValue());
        for (JsonNode update : vector.get("updates")) {
            lines.add(update.get("hex").stringValue());
            expected.add(update.get("after"));
        }
    }

    private Run decode(String text) throws IOException {
        return Run.tickwire("decode", "--schema", schema, Files.writeString(frames, text));
    }

    private static List<JsonNode> printed(Run run) {
        return run.out().lines().map(JsonMapper.shared()::readTree).toList();
    }
}
