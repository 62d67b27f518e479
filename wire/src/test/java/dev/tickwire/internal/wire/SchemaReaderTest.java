package dev.tickwire.internal.wire;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tickwire.internal.wire.packed.SchemaHash;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SchemaReaderTest {
    private static Schema withPlayer(String fields) {
        return SchemaReader.read("""
                {"game": "g", "tickRate": 20, "sendRate": 20, "join": [], "instance": [], "owner": [], "later": 1,
                 "entities": [], "commands": [], "player": [%s]}
                """.formatted(fields.replace('\'', '"')).getBytes(UTF_8));
    }

    @Test
    void unknownKeysArePassedOver() {
        assertThat(withPlayer("{'name': 'on', 'type': 'bool', 'as': 7, 'later': {}}")
                        .player())
                .containsExactly(new Field("on", new Codec.Bool()));
    }

    @Test
    void whatAListHoldsIsNotInTheHashAndAnUnknownKindIsAList() {
        String list = "{'name': 'a', 'type': 'list', 'maxItems': 1, 'of': {'type': 'int'}, 'holds': '%s'}";
        Schema nullable = withPlayer(list.formatted("nullable"));
        Schema later = withPlayer(list.formatted("set"));

        assertThat(later.player().get(0).codec()).isEqualTo(new Codec.ListOf(new Codec.Int32(), 1));
        assertThat(nullable).isNotEqualTo(later);
        assertThat(SchemaHash.of(nullable)).isEqualTo(SchemaHash.of(later));
    }

    @Test
    void anEmptyFileIsCalledEmpty() {
        assertThatThrownBy(() -> SchemaReader.read(" \n".getBytes(UTF_8))).hasMessage("the schema is empty");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {'name': 'a', 'type': 'long'}                      | schema.player[0].type is "long", but must be bool, int
            {'name': 'a', 'type': 'int', 'min': 1}             | schema.player[0].max is missing
            {'name': 'a', 'type': 'int', 'min': 0.5, 'max': 1} | schema.player[0].min is 0.5
            {'name': 'a', 'type': 'enum', 'values': []}        | schema.player[0]: an enum has no values
            {'name': 'a', 'type': 'list', 'maxItems': 1}       | schema.player[0].of is missing
            {'name': 'a', 'type': 'list', 'maxItems': 2, 'holds': 'map', 'of': {'type': 'int'}}      | records of key and value
            {'name': 'a', 'type': 'list', 'maxItems': 2, 'holds': 'nullable', 'of': {'type': 'int'}} | but must have 1
            {'name': 'a', 'type': 'number', 'min': 0, 'max': 1e9, 'decimals': 3} | more than 32 bits
            {'name': 'a', 'type': 'ref'}, {'name': 'a', 'type': 'ref'}           | schema.player[1].name is "a"
            {                                                  | not JSON at line 2
            """)
    void faultNamesItsKey(String fields, String message) {
        assertThatThrownBy(() -> withPlayer(fields))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining(message);
    }
}
