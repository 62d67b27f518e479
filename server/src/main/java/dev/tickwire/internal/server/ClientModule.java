package dev.tickwire.internal.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tickwire.internal.wire.Schema;
import dev.tickwire.internal.wire.SchemaWriter;
import dev.tickwire.internal.wire.packed.SchemaHash;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import tools.jackson.core.json.JsonWriteFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** The TypeScript client, which the build puts in this jar. */
public final class ClientModule {
    static final String EMPTY = "export {};\n";

    private ClientModule() {}

    /** Returns a module that stands for another. A redirect would cost a page on a third origin its {@code Origin}. */
    static String forwarding(String url) {
        return "export * from " + literal(JsonMapper.shared().writeValueAsString(url)) + ";\n";
    }

    /** Returns a game's {@code client.js}: one ES module that exports {@code schema} and {@code connect}. */
    public static String source(Schema schema) {
        return resource("runtime.js")
                + "\nexport const schema = " + literal(lean(SchemaWriter.toJson(schema))) + ";"
                + "\nexport const connect = tickwire.createConnect(schema, "
                + Integer.toUnsignedString(SchemaHash.of(schema)) + ", import.meta.url);\n";
    }

    /** Returns a game's {@code catalog-client.js}: the same for the catalog wire, with no {@code schema}. */
    public static String catalogSource(String game) {
        String name = literal(JsonMapper.shared().writeValueAsString(game));
        return resource("catalog-runtime.js") + "\nexport const connect = tickwire.createConnect(" + name
                + ", import.meta.url);\n";
    }

    /** Returns {@code link-simulator.js}, which is the same for every game and wire. */
    public static String simulatorSource() {
        return resource("link-simulator.js");
    }

    /** Returns the TypeScript types that every game's client shares. */
    public static String runtimeTypes() {
        return resource("client/api.ts");
    }

    /** Returns {@code store.js} or {@code react.js} by its bare name. They too are the same for every game and wire. */
    public static String bindingsSource(String name) {
        return resource(name + ".js");
    }

    /** Returns their types, with each import pointed at the file that is generated beside them. */
    public static String bindingsTypes(String name) {
        return resource(name + "/api.ts")
                .replace("../client/api.ts", "./tickwire.js")
                .replace("../store/api.ts", "./store.js");
    }

    /** Leaves out the names of types, each ".0", and the quotes round keys, which then compress against the runtime's own. */
    private static String lean(String json) {
        JsonNode schema = JsonMapper.shared().readTree(json);
        trim(schema);
        return JsonMapper.shared()
                .writer()
                .without(JsonWriteFeature.QUOTE_PROPERTY_NAMES)
                .writeValueAsString(schema);
    }

    private static void trim(JsonNode node) {
        if (node instanceof ObjectNode object) {
            object.remove(SchemaWriter.TYPE_NAME);
            for (String end : List.of("min", "max")) {
                if (object.path(end).canConvertToExactIntegral()
                        && object.path(end).canConvertToInt())
                    object.put(end, object.path(end).intValue());
            }
        }
        node.forEach(ClientModule::trim);
    }

    /** JSON is JavaScript as it stands. With "<" escaped, a module can also be pasted into a page. */
    private static String literal(String json) {
        return json.replace("<", "\\u003c");
    }

    private static String resource(String name) {
        try (InputStream in = ClientModule.class.getResourceAsStream(name)) {
            if (in == null)
                throw new IllegalStateException(name + " is missing from tickwire-server. Build it with Maven.");
            return new String(in.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
