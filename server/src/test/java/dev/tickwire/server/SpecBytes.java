package dev.tickwire.server;

import static dev.tickwire.server.RawClient.concat;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.HexFormat;

/** A catalog client's messages, laid out from the protocol's description and with none of the library's code. */
final class SpecBytes {
    static final byte[] PREAMBLE = hex("54 59 50 32");

    // The lobby's commands, by name from index 16.
    static final int ADD = 16;
    static final int CRASH = 17;
    static final int FINISH = 18;
    static final int FLOOD = 19;
    static final int KICK_ME = 20;

    private SpecBytes() {}

    /** A HELLO, which is valid until a test changes it. */
    static final class Hello {
        int major = 2;
        int minor;
        long caps;
        String kind = "";
        String token = "";
        byte[] resumeToken = new byte[16];
        long knownHash;
        String payload;

        Hello(String name) {
            payload = "{\"name\":\"" + name + "\"}";
        }

        byte[] bytes() {
            return concat(
                    hex("81"),
                    u16(major),
                    u16(minor),
                    u32(caps),
                    str(kind),
                    str(token),
                    resumeToken,
                    little(knownHash, 8),
                    str(payload));
        }
    }

    static byte[] ping(long clientMs, long lastAppliedTick) {
        return concat(hex("84"), u32(clientMs), u32(lastAppliedTick));
    }

    static byte[] bye(int code) {
        return concat(hex("85"), u16(code));
    }

    static byte[] commands(byte[]... commands) {
        return concat(hex("83"), u32(0), varu(commands.length), concat(commands));
    }

    static byte[] command(int idx, int seq, byte[]... section) {
        return concat(varu(idx), u16(seq), concat(section));
    }

    static byte[] add(int seq, int value) {
        return command(ADD, seq, u32(value));
    }

    static byte[] hex(String text) {
        return HexFormat.ofDelimiter(" ").parseHex(text);
    }

    static byte[] u16(int value) {
        return little(value, 2);
    }

    static byte[] u32(long value) {
        return little(value, 4);
    }

    static byte[] str(String text) {
        byte[] bytes = text.getBytes(UTF_8);
        return concat(varu(bytes.length), bytes);
    }

    static byte[] varu(int value) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        int rest = value;
        for (; rest >= 0x80; rest >>= 7) out.write(rest | 0x80);
        out.write(rest);
        return out.toByteArray();
    }

    static ByteBuffer reader(byte[] bytes) {
        return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    }

    private static byte[] little(long value, int bytes) {
        return Arrays.copyOf(reader(new byte[8]).putLong(value).array(), bytes);
    }
}
