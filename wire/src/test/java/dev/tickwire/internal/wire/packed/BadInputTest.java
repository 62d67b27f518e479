package dev.tickwire.internal.wire.packed;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.tickwire.internal.wire.BitReader;
import dev.tickwire.internal.wire.Codec;
import dev.tickwire.internal.wire.ProtocolException;
import dev.tickwire.internal.wire.Schema;
import java.nio.ByteBuffer;
import java.util.HexFormat;
import java.util.Map;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class BadInputTest {
    private final PackedMessages ships = new PackedMessages(Vectors.schema("ships"), Revision.ONE);

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            00                 | 1007 | must be a hello of at least 5 bytes
            030255a46d00       | 4901 | a hello of version 1 or 2, and this one says 3
            01deadbeef00       | 4901 | hash is deadbeef and the server's is 0255a46d
            010255a46d         | 1007 | hello: name: cut short
            010255a46d0241     | 1007 | hello: name: cut short
            010255a46d0000     | 1007 | hello: 8 bits are left over
            010255a46d01ff     | 1007 | hello: name: the text is not UTF-8
            010255a46d03eda080 | 1007 | hello: name: the text is not UTF-8
            010255a46dc901     | 1007 | hello: name: 201 bytes are over the cap of 200
            010255a46dffffffff08   | 1007 | a count is 2^31 or more
            010255a46d808080808000 | 1007 | more than five groups
            """)
    void badHelloNamesItsFault(String hex, int code, String reason) {
        byte[] hello = HexFormat.of().parseHex(hex);
        var fault = catchThrowableOfType(
                ProtocolException.class,
                () -> new PackedMessages(Vectors.schema("ships"), Revision.ofHello(hello)).readHello(hello));

        assertThat(fault.code()).isEqualTo(code);
        assertThat(fault.reason()).contains(reason);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ''           | must begin with the command's index
            11           | there is no command 3
            00 000001    | fire: 6 bits are left over
            10           | steer: turn: cut short
            10 110010001 | steer: turn: stored value 401 is outside its range
            """)
    void badCommandNamesItsFault(String bits, String reason) {
        assertThatThrownBy(() -> ships.readCmd(Vectors.bits(bits))).hasMessageContaining(reason);
    }

    @ParameterizedTest
    @ValueSource(floats = {Float.NaN, Float.POSITIVE_INFINITY, Float.NEGATIVE_INFINITY})
    void floatMustBeFinite(float value) {
        BitReader in = new BitReader(ByteBuffer.allocate(4).putFloat(value).array());

        assertThatThrownBy(() -> ValueReader.SERVER.read(in, new Codec.Float32()))
                .hasMessageContaining("not a finite");
    }

    /** The viewer holds the instance and two players of one field each. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            00000001 01 00000000          | netId 1 can't be gone
            00000010 10 10 00000000       | netId 2 can't be gone
            00000001 11 00000000          | there is no netId 3 among 3
            00000000 00000001 1           | there is no entity type 0
            00000000 00000000 10 0 1      | netId 2 is changed with an empty mask
            00000000 00000000 10 11 01 11 | netId 1 is changed out of order
            00000000                      | cut short
            """)
    void badUpdateNamesItsFault(String lists, String reason) {
        PackedMirror mirror = PackedMirror.of(Vectors.schema("tiny"), Revision.ONE);
        String header = "00000011 00000000";
        mirror.apply(Vectors.bits(header + "00000000 00000010 01 00"));

        assertThatThrownBy(() -> mirror.apply(Vectors.bits(header + lists))).hasMessageContaining(reason);
    }

    @Test
    void clientTakesTextPastTheCapItKnows() {
        byte[] abc = {3, 'a', 'b', 'c'};

        assertThat(ValueReader.CLIENT.read(new BitReader(abc), new Codec.Text(2)))
                .isEqualTo("abc");
    }

    @Test
    void damagedStreamsFailOnlyWithProtocolErrors() {
        SplittableRandom random = new SplittableRandom(7);
        int refused = 0;
        for (String game : VectorsTest.games()) {
            Schema schema = Vectors.schema(game);
            JsonNode updates = Vectors.read(game).get("updates");
            for (int run = 0; run < 500; run++) {
                PackedMirror mirror = PackedMirror.of(schema, Vectors.revision(game));
                try {
                    for (JsonNode update : updates) {
                        byte[] bytes = Vectors.bytes(update);
                        if (random.nextInt(4) == 0) bytes[random.nextInt(bytes.length)] = (byte) random.nextInt();
                        mirror.apply(bytes);
                    }
                } catch (ProtocolException e) {
                    refused++;
                }
            }
        }
        assertThat(refused).isGreaterThan(300);
    }

    @Test
    void senderIsToldWhatTheSchemaCannotCarry() {
        assertThatThrownBy(() -> ships.cmd("fir", Map.of()))
                .hasMessageContaining("Its commands are [fire, say, steer]");
        assertThatThrownBy(() -> ships.cmd("steer", Map.of()))
                .hasMessage("steer.turn is missing, but must be a Number.");
        assertThatThrownBy(() -> ships.cmd("steer", Map.of("trun", 1))).hasMessageContaining("steer has no field trun");
    }

    @Test
    void largestMessagesAreExactlyTheFullestOnes() {
        Map<String, String> fullest = Map.of("name", "x".repeat(500));

        assertThat(ships.largestHelloBytes()).isEqualTo(ships.hello(fullest).length);
        assertThat(ships.largestCmdBytes()).isEqualTo(ships.cmd("say", fullest).length);
    }
}
