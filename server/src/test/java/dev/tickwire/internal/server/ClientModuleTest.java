package dev.tickwire.internal.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tickwire.internal.wire.Schema;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import tools.jackson.core.json.JsonReadFeature;
import tools.jackson.databind.json.JsonMapper;

class ClientModuleTest {
    @Test
    void namesInTheSchemaStayText() {
        String name = "</script>\"`${x}\\\n";
        Schema schema = new Schema(name, 20, 20, 0, List.of(), List.of(), List.of(), List.of(), List.of(), List.of());
        String source = ClientModule.source(schema);
        String literal = source.substring(
                source.indexOf("export const schema = ") + 22, source.indexOf(";\nexport const connect"));
        assertThat(literal).doesNotContain("<", "\n");
        JsonMapper lenient = JsonMapper.builder()
                .enable(JsonReadFeature.ALLOW_UNQUOTED_PROPERTY_NAMES)
                .build();
        assertThat(lenient.readTree(literal).get("game").asString()).isEqualTo(name);
    }

    @Test
    void theGamesNameStaysTextInTheCatalogsClient() {
        assertThat(ClientModule.catalogSource("</script>\"\n"))
                .endsWith("createConnect(\"\\u003c/script>\\\"\\n\", import.meta.url);\n");
    }

    @Test
    void theTypesAreThoseOfTheRuntime() {
        assertThat(Path.of(System.getProperty("tickwire.root"), "web/src/client/api.ts"))
                .content(UTF_8)
                .isEqualTo(ClientModule.runtimeTypes());
    }
}
