package dev.tickwire.server;

import static dev.tickwire.server.RawClient.BINARY;
import static dev.tickwire.server.RawClient.CLOSE;
import static dev.tickwire.server.RawClient.CONTINUATION;
import static dev.tickwire.server.RawClient.FINAL;
import static dev.tickwire.server.RawClient.PING;
import static dev.tickwire.server.RawClient.TEXT;
import static dev.tickwire.server.RawClient.binary;
import static dev.tickwire.server.RawClient.closeFrame;
import static dev.tickwire.server.RawClient.concat;
import static dev.tickwire.server.RawClient.frame;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.util.Arrays;
import java.util.Collections;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Whatever one client does, another in the same instance plays on. */
@Tag("sockets")
class BadInputTest extends ServerFixture {
    private Visitor bystander;

    @BeforeEach
    void seatTheBystander() throws Exception {
        start(lobby());
        bystander = join("Bob");
    }

    @AfterEach
    void theBystanderPlaysOn() throws Exception {
        assertPlaysOn(bystander);
    }

    static Stream<Arguments> badFrames() {
        byte[] none = {};
        return Stream.of(
                arguments(1002, "text message", frame(FINAL | TEXT, "hi".getBytes(UTF_8))),
                arguments(1002, "text message", RawClient.header(FINAL | TEXT, 1 << 20)),
                arguments(1002, "mask", new byte[] {(byte) (FINAL | BINARY), 0}),
                arguments(1002, "reserved bit", frame(FINAL | 0x40 | BINARY, none)),
                arguments(1002, "opcode 3", frame(FINAL | 3, none)),
                arguments(1002, "opcode 11", frame(FINAL | 11, none)),
                arguments(1002, "no message to continue", frame(FINAL | CONTINUATION, none)),
                arguments(1002, "before the last fragment", concat(frame(BINARY, none), binary(none))),
                arguments(1002, "control frame", frame(PING, none)),
                arguments(1002, "control frame", RawClient.header(FINAL | PING, 126)),
                arguments(1002, "no valid code", frame(FINAL | CLOSE, new byte[1])),
                arguments(1002, "no valid code", closeFrame(1006)),
                arguments(1002, "no valid code", closeFrame(5000)),
                arguments(1007, "not UTF-8", frame(FINAL | CLOSE, new byte[] {3, (byte) 0xe8, (byte) 0xff})),
                arguments(1007, "cut short", binary(none)),
                arguments(1007, "add: ", binary(new byte[1])),
                arguments(1007, "no command 7", binary(new byte[] {(byte) 0xe0})),
                arguments(1007, "left over", binary(new byte[1024])),
                arguments(1009, "1024 bytes", RawClient.header(FINAL | BINARY, 1025)),
                arguments(1009, "1024 bytes", RawClient.header(FINAL | BINARY, 1L << 32)),
                arguments(1009, "1024 bytes", RawClient.header(FINAL | BINARY, -1)),
                arguments(1009, "1024 bytes", binary(new byte[500_000])),
                arguments(
                        1009, "1024 bytes", concat(frame(BINARY, new byte[1000]), RawClient.header(CONTINUATION, 25))));
    }

    @ParameterizedTest(name = "{0} {1}")
    @MethodSource("badFrames")
    void aBadFrameExpelsItsSender(int code, String reason, byte[] bytes) throws Exception {
        joinRaw("Eve").send(binary(add(1)), bytes, binary(add(1))).closing().is(code, reason);
        assertThat(nextLog()).isEqualTo("Eve EXPELLED with 1");
    }

    @Test
    void runningTooFarAheadOfTheAckIs1008() throws Exception {
        byte[][] burst = Collections.nCopies(20_000, binary(add(0))).toArray(byte[][]::new);
        joinRaw("Eve").send(burst).closing().is(1008, "255");
        assertThat(nextLog()).startsWith("Eve EXPELLED");
    }

    @Test
    void aBadHelloTakesNoSeat() throws Exception {
        byte[] hello = hello("Eve");
        connect("/lobby").send(Arrays.copyOf(hello, hello.length - 1)).closing().is(1007, "hello: name");
        connect("/lobby").send(messages.cmd("finish", Map.of())).closing().is(1007, "must be a hello");
        connect("/lobby").send(Arrays.copyOf(hello, 16 * 1024)).closing().is(1007, "left over");
        raw().upgrade("/lobby")
                .send(RawClient.header(FINAL | BINARY, 16 * 1024 + 1))
                .closing()
                .is(1009, "16384 bytes");
        hello[1]++;
        connect("/lobby").send(hello).closing().is(4901, "schema hash");
        hello[0] = 3;
        connect("/lobby").send(hello).closing().is(4901, "version");
        assertThat(get("/lobby/instances").body()).contains("\"players\":1,");
        assertThat(log).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "/chess, connect to /lobby",
        "/, connect to /lobby",
        "/lobby/more, connect to /lobby",
        "/lobby/lobby, leave it out of the client's url",
        "/lobby?room=%zz, percent-encoded",
        "/lobby?room=é, percent-encoded",
        "/%, percent-encoded",
        "/lobby?room=, 1 to 64 letters",
        "/lobby?room=a%0Ab, 1 to 64 letters",
        "/lobby?room=%ff, 1 to 64 letters",
        "/lobby?instance=abc, decimal",
        "/lobby?instance=-1, decimal",
        "/lobby?instance=99999999999999999999, decimal",
        "/lobby?instance=1&room=a, no more"
    })
    void aBadAddressIsUpgradedAndThenClosed(String target, String reason) throws Exception {
        raw().upgrade(target).closing().is(4900, reason);
    }
}
