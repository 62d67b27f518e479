package dev.tickwire.acceptance.fuzz;

import java.nio.ByteBuffer;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

/**
 * An input that is nearly a seed. A corpus fills with what is refused, and so does all that is bred from it; these keep
 * reaching the code behind a parser. The first byte names the seed, and each three after it a place and the bits to flip there.
 */
final class Patches {
    private static final int PATCH_BYTES = 3;
    private static final int MAX_PATCHES = 3;

    private Patches() {}

    /** Returns the same ones every time, of one patch each. The first spoils the first byte of the first seed. */
    static List<byte[]> some(int count) {
        Random random = new Random(1);
        List<byte[]> some = Stream.generate(() -> new byte[1 + PATCH_BYTES])
                .limit(count - 1L)
                .toList();
        some.forEach(random::nextBytes);
        return Stream.concat(Stream.of(new byte[] {0, 0, 0, -1}), some.stream()).toList();
    }

    static byte[] apply(byte[] input, List<byte[]> seeds) {
        if (input.length == 0) return input;
        ByteBuffer patches = ByteBuffer.wrap(input, 0, Math.min(input.length, 1 + MAX_PATCHES * PATCH_BYTES));
        byte[] patched = seeds.get(Math.floorMod(patches.get(), seeds.size())).clone();
        while (patches.remaining() >= PATCH_BYTES) patched[patches.getChar() % patched.length] ^= patches.get();
        return patched;
    }
}
