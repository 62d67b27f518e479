package dev.tickwire.internal.engine;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.security.GeneralSecurityException;
import java.security.SecureRandom;
import java.util.random.RandomGenerator;
import javax.crypto.Cipher;
import javax.crypto.ShortBufferException;
import javax.crypto.spec.IvParameterSpec;
import javax.crypto.spec.SecretKeySpec;

/**
 * The key stream of AES in counter mode, under a key from {@link SecureRandom}. Games draw numbers for each object on
 * each tick, and that class alone would have every instance queue for one lock.
 */
final class UnguessableRandom implements RandomGenerator {
    private static final SecureRandom KEYS = new SecureRandom();
    private static final VarHandle INTS = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);
    private static final int BLOCK_BYTES = 16;
    private static final byte[] ZEROS = new byte[32 * BLOCK_BYTES];

    private final Cipher cipher;
    private final byte[] stream = new byte[ZEROS.length];
    private int used = stream.length;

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
        return (long) nextInt() << Integer.SIZE | Integer.toUnsignedLong(nextInt());
    }

    @Override
    public int nextInt() {
        if (used == stream.length) refill();
        int next = (int) INTS.get(stream, used);
        used += Integer.BYTES;
        return next;
    }

    private void refill() {
        try {
            cipher.update(ZEROS, 0, ZEROS.length, stream);
        } catch (ShortBufferException e) {
            throw new AssertionError("A key stream is as long as its input", e);
        }
        used = 0;
    }
}
