package dev.tickwire.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tickwire.internal.wire.catalog.CanonicalJson;
import dev.tickwire.internal.wire.catalog.Message;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.json.JsonMapper;

class DecodeCatalogTest {
    private static final String DRONE_ENTERS = "02 e8030000 00  01 2b 02 01 01 09"
            + " 0080 0080 0080 40 00 00 e603 01" // at the origin two ticks ago, and moving along x
            + " 02 c3a9 deadbeef  09  0000 03000000 02 04 06  ffff de03 07 78 00  00 00 00";
    private static final String OWNS_IT = " 03 08 02 09 0500 02 01 2a00";
    private static final String PING_AND_LEAVE =
            "02 e9030000 00  02 0b 01 11 01 09 01 000080 000080  01 07 02 00 00 00 01 01 09";

    private static final String PRINTED = """
            {"tick":1000,"objects":[{"type":"Drone","netId":9,"fields":{"label":"é","serial":"deadbeef",\
            "armed":true,"lights":false,"stance":"Engage","heading":0,"rotation":[0,0,0,1],"thrust":[1,2,3],\
            "battery":1,"lastHit":990,"target":7,"temperature":20,"tilt":0,"vault":true,"pin":42},\
            "position":[1,0,0]}],"events":[]}
            {"tick":1001,"objects":[],"events":[{"type":"Ping","fields":{"loud":true,"from":9,"path":[[0,0]]}}]}
            """;

    @TempDir
    Path folder;

    private String json;
    private Path catalog;

    @BeforeEach
    void saveTheCatalog() throws IOException {
        json = Files.readString(Run.ROOT.resolve("vectors/catalog/catalog-kitchen-sink.bin"));
        catalog = Files.writeString(folder.resolve("catalog.json"), json);
    }

    @Test
    void eachTickPrintsWhatIsHeldAndItsEvents() throws IOException {
        assertThat(decode(DRONE_ENTERS + OWNS_IT, PING_AND_LEAVE).succeeded().out())
                .isEqualToNormalizingNewlines(PRINTED);
    }

    @Test
    void otherMessagesPrintNothing() throws IOException {
        String pong = hex(new Message.Pong(1, 2, 3));
        String kick = hex(new Message.Kick(1001, "stopping"));

        Run run = decode(welcome(json, true), DRONE_ENTERS + OWNS_IT, pong, PING_AND_LEAVE, kick);

        assertThat(run.succeeded().out()).isEqualToNormalizingNewlines(PRINTED);
    }

    @Test
    void aCatalogAsPeopleSaveItStillMatchesItsHash() throws IOException {
        String served = json.replace("\"revision\":1", "\"revision\":1,\"later\":\"\\u00E9\"");
        String indented = JsonMapper.shared().readTree(served).toPrettyString();
        Files.writeString(catalog, "\uFEFF" + indented.replace("\n", "\r\n") + "\r\n");

        Run run = decode(welcome(served, false), DRONE_ENTERS + OWNS_IT, PING_AND_LEAVE);

        assertThat(run.succeeded().out()).isEqualToNormalizingNewlines(PRINTED);
    }

    @Test
    void aFaultNamesItsLineAndKeepsWhatCameBefore() throws IOException {
        Run run = decode(DRONE_ENTERS + OWNS_IT, "", "02 e9030000 00  02 04 01 10 01 ff");

        assertThat(run.out().lines())
                .containsExactly(PRINTED.lines().findFirst().orElseThrow());
        assertThat(run.failure()).endsWith("frames.txt:3: TICK: EVENTS: Chat: text: the text is not UTF-8");
    }

    @Test
    void aBlobThatIsNotTheListThatItShouldBeIsNamed() throws IOException {
        String blob = "{\"t\":\"blob\",\"maxBytes\":128},\"tickwire\":{\"maxCount\":2,\"items\":[]}";
        Files.writeString(catalog, json.replace("{\"t\":\"str\",\"maxBytes\":128}", blob));

        assertThat(decode("02 e9030000 00  02 04 01 10 01 02").succeeded().out())
                .contains("\"lists\":{\"text\":[{},{}]}");
        assertThat(decode("02 e9030000 00  02 04 01 10 01 03").failure())
                .endsWith("text: 3 items are over the cap of 2");
    }

    @Test
    void theWrongFilesAreNamed() throws IOException {
        String other = json.replace("KitchenSink", "Other");

        assertThat(decode(welcome(other, true)).failure()).contains("frames.txt:1: not a welcome for " + catalog);
        assertThat(decode(welcome(other, false)).failure()).contains("frames.txt:1: not a welcome for " + catalog);
        assertThat(decode("42e0066943b794b7").failure()).endsWith("type 42 came where TICK, PONG or KICK must");
        Files.writeString(catalog, json.replace("\"n\":6", "\"n\":60"));
        assertThat(decode(DRONE_ENTERS).failure())
                .contains("catalog.json: catalog.archetypes[Drone].fields[stance].codec.n is 60");
        Files.writeString(catalog, json, UTF_16);
        assertThat(decode(DRONE_ENTERS).failure()).endsWith("catalog.json: the text is not UTF-8");
    }

    @Test
    void exactlyOneWireIsNamed() {
        Run neither = Run.tickwire("decode", "frames.txt");
        Run both = Run.tickwire("decode", "--schema", "a", "--catalog", "b", "frames.txt");

        assertThat(neither.failure()).contains("--schema", "--catalog").doesNotContain("Error:");
        assertThat(both.failure()).contains("mutually exclusive");
        assertThat(both.status()).isEqualTo(2);
    }

    private static String welcome(String catalogJson, boolean carriesIt) {
        byte[] bytes = catalogJson.getBytes(UTF_8);
        return hex(new Message.Welcome(
                0, 0, 1, new byte[16], 999, 50_000, CanonicalJson.hash(bytes), carriesIt ? bytes : new byte[0]));
    }

    private static String hex(Message.Control message) {
        return HexFormat.of().formatHex(message.toBytes());
    }

    private Run decode(String... lines) throws IOException {
        Path frames = Files.writeString(folder.resolve("frames.txt"), String.join("\n", lines));
        return Run.tickwire("decode", "--catalog", catalog, frames);
    }
}
