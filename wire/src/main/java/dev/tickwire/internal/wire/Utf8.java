package dev.tickwire.internal.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.CodingErrorAction;
import java.util.Arrays;

/** Text as it travels: UTF-8, within a cap. */
public final class Utf8 {
    private Utf8() {}

    /** Encodes as many whole code points as fit. Half of a surrogate pair becomes a question mark. */
    public static byte[] encode(String text, int maxBytes) {
        ByteBuffer out = ByteBuffer.allocate((int) Math.min(maxBytes, text.length() * 3L));
        UTF_8.newEncoder().onMalformedInput(CodingErrorAction.REPLACE).encode(CharBuffer.wrap(text), out, true);
        return Arrays.copyOf(out.array(), out.position());
    }

    public static String decode(byte[] bytes) {
        try {
            return UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
        } catch (CharacterCodingException e) {
            throw ProtocolException.malformed("the text is not UTF-8");
        }
    }
}
