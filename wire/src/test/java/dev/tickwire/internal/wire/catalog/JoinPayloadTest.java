package dev.tickwire.internal.wire.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tickwire.internal.wire.Codec;
import dev.tickwire.internal.wire.Field;
import dev.tickwire.internal.wire.Holds;
import dev.tickwire.internal.wire.ProtocolException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class JoinPayloadTest {
    private static final List<Field> FIELDS = List.of(
            new Field("name", new Codec.Text(4)),
            new Field("age", new Codec.RangedInt(3, 99)),
            new Field("size", Codec.RangedNumber.of(0.5, 2, 1)),
            new Field("course", Codec.RangedNumber.of(0, 360, 0), "angle"),
            new Field("luck", new Codec.Float32()),
            new Field("key", new Codec.Bytes(2)),
            new Field(
                    "pets",
                    new Codec.ListOf(
                            new Codec.RecordOf(List.of(
                                    new Field("kind", new Codec.Choice(List.of("CAT", "DOG"))),
                                    new Field("tame", new Codec.Bool()))),
                            2)));

    private static Map<String, Object> read(String json) {
        return JoinPayload.read(FIELDS, json.getBytes(UTF_8));
    }

    @Test
    void valuesComeAsAPackedHelloWouldGiveThem() {
        assertThat(read("""
                {"name":"\\u00e9é", "age":7.0, "size":1.26, "course":-90, "luck":0.1, "key":"AQI=", "pets":[{"kind":"DOG","tame":true},{}], "later":1}""").values())
                .containsExactly(
                        "éé",
                        7,
                        1.3,
                        270.0,
                        (double) 0.1f,
                        new byte[] {1, 2},
                        List.of(Map.of("kind", "DOG", "tame", true), Map.of("kind", "CAT", "tame", false)));
    }

    private static Object readVotes(String json) {
        Codec vote = new Codec.ListOf(new Codec.Bool(), 1, Holds.NULLABLE);
        Codec entry =
                new Codec.RecordOf(List.of(new Field("key", new Codec.RangedInt(-1, 6)), new Field("value", vote)));
        return JoinPayload.read(List.of(new Field("v", new Codec.ListOf(entry, 2, Holds.MAP))), json.getBytes(UTF_8))
                .get("v");
    }

    @Test
    void aMapIsAnObjectAndNullIsAbsent() {
        assertThat(readVotes("{}")).isEqualTo(List.of());
        assertThat(readVotes("{\"v\":{\"-1\":false,\"6\":null}}"))
                .isEqualTo(List.of(Map.of("key", -1, "value", List.of(false)), Map.of("key", 6, "value", List.of())));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"v":[]}                           | v: must be an object of up to 2 keys
            {"v":{"1":true,"2":true,"3":true}} | v: must be an object of up to 2 keys
            {"v":{"one":true}}                 | v: key: must be a number
            {"v":{"9999999999":true}}          | v: key: must be a whole number from -1 to 6
            {"v":{"1":[true]}}                 | v: value: must be true or false
            {"v":{"1":true,"1":false}}         | an object has the same key twice
            """)
    void aFaultInAMapIsNamed(String json, String reason) {
        assertThatThrownBy(() -> readVotes(json))
                .isInstanceOf(ProtocolException.class)
                .hasMessageContaining(reason);
    }

    @Test
    void theAnglesInAListWrapToo() {
        Field turns = new Field("turns", new Codec.ListOf(Codec.RangedNumber.of(0, 360, 0), 2), "angle");

        assertThat(JoinPayload.read(List.of(turns), "{\"turns\":[-90]}".getBytes(UTF_8)))
                .containsEntry("turns", List.of(270.0));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "{}", " { \"name\": null, \"age\": null, \"pets\": null }\r\n"})
    void whatIsMissingIsItsZeroWithinItsRange(String json) {
        assertThat(read(json).values()).containsExactly("", 3, 0.5, 0.0, 0.0, new byte[0], List.of());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Ada                      | is not JSON
            {} {}                    | is not JSON
            []                       | must be an object
            {"name":5}               | name: must be a string
            {"name":"ééa"}           | name: must be up to 4 bytes
            {"name":"\\ud800"}      | name: must be text with no half
            {"age":100}              | age: must be a whole number from 3 to 99
            {"age":4.5}              | age: must be a whole number
            {"age":4294967300}       | age: must be a whole number
            {"age":"7"}              | age: must be a number
            {"size":2.01}            | size: must be from 0.5 to 2.0
            {"luck":1e999}           | luck: must be a number that a float can hold
            {"key":"*"}              | key: must be base64
            {"key":"AQID"}           | key: must be up to 2 bytes
            {"pets":[{},{},{}]}      | pets: must be an array of up to 2 items
            {"pets":[{"kind":"ELK"}]} | pets: kind: must be one of [CAT, DOG]
            {"pets":[{"tame":1}]}    | pets: tame: must be true or false
            """)
    void aFaultIs1007AndNamesItsField(String json, String reason) {
        assertThatThrownBy(() -> read(json)).isInstanceOfSatisfying(ProtocolException.class, e -> {
            assertThat(e.code()).isEqualTo(1007);
            assertThat(e.reason()).contains(reason);
        });
    }
}
