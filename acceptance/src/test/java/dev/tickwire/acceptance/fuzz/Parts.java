package dev.tickwire.acceptance.fuzz;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;

/** Several messages as one input. A mark stands between them, since a length would not survive an insertion. */
final class Parts {
    private static final String MARK = "<~|>";

    private Parts() {}

    static byte[] join(List<byte[]> parts) {
        return parts.stream()
                .map(part -> new String(part, ISO_8859_1))
                .collect(Collectors.joining(MARK))
                .getBytes(ISO_8859_1);
    }

    static List<byte[]> split(byte[] input) {
        String text = new String(input, ISO_8859_1);
        List<byte[]> parts = new ArrayList<>();
        for (int from = 0, to; from <= input.length; from = to + MARK.length()) {
            to = text.indexOf(MARK, from);
            if (to < 0) to = input.length;
            parts.add(Arrays.copyOfRange(input, from, to));
        }
        return parts;
    }
}
