package dev.tickwire.internal.wire.packed;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tickwire.internal.wire.BitWriter;
import dev.tickwire.internal.wire.Schema;
import dev.tickwire.internal.wire.SchemaReader;
import java.nio.file.Path;
import java.util.HexFormat;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The files under {@code vectors/packed}, and by names that begin {@code packed2/}, revision 2's. */
final class Vectors {
    private Vectors() {}

    static JsonNode read(String name) {
        return JsonMapper.shared()
                .readTree(Path.of(
                        System.getProperty("tickwire.root"),
                        "vectors",
                        revision(name) == Revision.ONE ? "packed" : "",
                        name + ".json"));
    }

    static Revision revision(String name) {
        return name.startsWith("packed2/") ? Revision.TWO : Revision.ONE;
    }

    static Schema schema(String name) {
        return SchemaReader.read(read(name).get("schema").toString().getBytes(UTF_8));
    }

    static byte[] bytes(JsonNode message) {
        return HexFormat.of().parseHex(message.get("hex").stringValue());
    }

    /** Parses a stream written as ones and zeros, with spaces wherever they help. */
    static byte[] bits(String digits) {
        BitWriter out = new BitWriter();
        digits.replace(" ", "").chars().forEach(digit -> out.write(digit - '0', 1));
        return out.toBytes();
    }
}
