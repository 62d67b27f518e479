package dev.tickwire.internal.engine;

import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.security.SecureRandom;
import java.util.random.RandomGenerator;
import javax.crypto.Cipher;
import javax.crypto.spec.IvParameterSpec;
import javax.crypto.spec.SecretKeySpec;

/**
 * The key stream of AES in counter mode, under a key from {@link SecureRandom}. Games draw numbers for each object on
 * each tick, and that class alone would have every instance queue for one lock.
 */
final class UnguessableRandom implements RandomGenerator {
    private static final SecureRandom KEYS = new SecureRandom();
    private static final int BLOCK_BYTES = 16;
    private static final byte[] ZEROS = new byte[32 * BLOCK_BYTES];

    private final Cipher cipher;
    private ByteBuffer stream = ByteBuffer.allocate(0);

    UnguessableRandom() {
        byte[] key = new byte[BLOCK_BYTES];
        KEYS.nextBytes(key);
        try {
            cipher = Cipher.getInstance("AES/CTR/NoPadding");
            cipher.init(Cipher.ENCRYPT_MODE, new SecretKeySpec(key, "AES"), new IvParameterSpec(new byte[BLOCK_BYTES]));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("This JVM has no AES in counter mode", e);
        }
    }

    @Override
    public long nextLong() {
        if (!stream.hasRemaining()) stream = ByteBuffer.wrap(cipher.update(ZEROS));
        return stream.getLong();
    }
}
