package dev.tickwire.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tickwire.internal.wire.BitWriter;
import dev.tickwire.internal.wire.Field;
import dev.tickwire.internal.wire.SchemaWriter;
import dev.tickwire.internal.wire.catalog.CatalogWriter;
import dev.tickwire.internal.wire.packed.ValueWriter;
import dev.tickwire.server.Server;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class SchemaTest {
    @TempDir
    Path folder;

    @Test
    void itListsEachFieldWithItsBits() {
        String listing =
                Run.tickwire("schema", Duel.class.getName()).succeeded().out().replaceAll(" +", " ");

        assertThat(listing)
                .startsWith("duel: 60 ticks and 20 updates a second, hash ")
                .contains("""
                        instance 8 to 120
                         spots 8 to 120 blob list of up to 8
                         spots[] 14 record
                         spots[].floor 4 bits 4 int 0 to 9
                         spots[].x 10 quant 16 number -5 to 5 by 0.01
                        """, """
                        entity Trap 48 to 112
                         code 8 to 40 blob up to 4 bytes
                         laid 32 u32 tick
                         owner 8 to 40 entityRef ref
                        """, "command taunt 0\n");
    }

    @Test
    void theBitsAreThoseThatTheWriterTakes() {
        JsonNode listing = JsonMapper.shared()
                .readTree(Run.tickwire("schema", Duel.class.getName(), "--json")
                        .succeeded()
                        .out());
        List<Field> join = GameSource.schema(Duel.class.getName(), null).join();

        for (Map.Entry<String, String> extreme :
                Map.of("minBits", "", "maxBits", "x".repeat(16)).entrySet()) {
            BitWriter out = new BitWriter();
            ValueWriter.writeFields(out, join, Map.of("name", extreme.getValue(), "side", "RED"), "join");
            assertThat(listing.at("/tables/0/" + extreme.getKey()).asLong()).isEqualTo(out.lengthBits());
        }
    }

    @Test
    void aServerAClassAndASavedFileAreTheSameGame() {
        Path saved = folder.resolve("saved.json");
        try (Server server = Server.builder().game(Duel.GAME).port(0).start()) {
            String url = "http://127.0.0.1:" + server.port() + "/duel";
            Run.tickwire("schema", url, "--save", saved).succeeded();

            assertThat(Run.tickwire("schema", url).succeeded()).isEqualTo(Run.tickwire("schema", Duel.class.getName()));
        }
        assertThat(Run.tickwire("schema", saved).succeeded().out())
                .containsPattern("traps +2 +int 0 to 3")
                .doesNotContain("Catalog");
        assertThat(Run.tickwire("schema", saved, Duel.class.getName())
                        .succeeded()
                        .out())
                .isEqualTo("The packed wire: compatible\n\nThe catalog wire: compatible\n\nNothing has changed.\n");
    }

    @Test
    void aComparisonGivesEachWiresReasonsAndItsStatus() throws IOException {
        String json = SchemaWriter.toJson(GameSource.schema(Duel.class.getName(), null));
        Path older = Files.writeString(folder.resolve("older.json"), json);
        Path newer = Files.writeString(
                folder.resolve("newer.json"),
                json.replace("\"loud\"", "\"noisy\"").replace("\"maxItems\":8", "\"maxItems\":9"));
        Path grown = Files.writeString(folder.resolve("grown.json"), json.replace("\"max\":3", "\"max\":7"));

        assertThat(Run.tickwire("schema", older, newer)).isEqualTo(new Run(3, """
                The packed wire: incompatible
                  The hash changes, so an old client is closed with 4901:
                    Taunt.loud is gone
                    Taunt.noisy is new

                The catalog wire: incompatible
                  Code that reads it fails:
                    Taunt.loud is gone

                Changes that old clients bear:
                  instance.spots was list of up to 8, and is now list of up to 9
                """, ""));
        assertThat(Run.tickwire("schema", older, grown).status()).isEqualTo(3);
        assertThat(Run.tickwire("schema", older, grown, "--wire", "catalog").status())
                .isZero();
        assertThat(Run.tickwire("schema", older, "absent.json").status()).isEqualTo(1);
    }

    @Test
    void aFileThatIsNoSchemaIsExplainedInAUsersWords() throws IOException {
        Path file = folder.resolve("schema.json");
        Map<String, String> endings = Map.of(
                "\uFEFF\r\n",
                "the schema is empty",
                "{\n\"tickRate\": NaN}",
                "not JSON at line 2: Non-standard token 'NaN'",
                "// saved today\n{}",
                "maybe a (non-standard) comment?",
                "{\"join\": [",
                "expected close marker for Array",
                new String(
                        CatalogWriter.write(
                                GameSource.read(Duel.class.getName(), null).catalog()),
                        UTF_8),
                "this is a catalog, and the game's schema.json is needed");

        for (Map.Entry<String, String> ending : endings.entrySet()) {
            assertThat(Run.tickwire("schema", Files.writeString(file, ending.getKey()))
                            .failure())
                    .endsWith(ending.getValue());
        }
        assertThat(Run.tickwire("decode", "--catalog", Files.writeString(file, ""), "-")
                        .failure())
                .endsWith("the catalog is empty");
    }
}
