package dev.tickwire.internal.jwt;

import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.crypto.MACSigner;
import java.security.Key;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import javax.crypto.spec.SecretKeySpec;

/** A secret that the issuer has too. */
public final class SharedKey implements SigningKeys {
    /** RFC 7518, section 3.2: a key is at least as long as its hash. */
    private static final int MIN_BYTES = 32;

    private final Key key;
    private final List<JWSAlgorithm> algorithms;

    public SharedKey(byte[] secret) {
        if (secret.length < MIN_BYTES) {
            throw new IllegalArgumentException(
                    "The shared key has %d bytes, so it could be guessed. Give %d random bytes or more."
                            .formatted(secret.length, MIN_BYTES));
        }
        key = new SecretKeySpec(secret, "HMAC");
        algorithms = List.copyOf(MACSigner.getCompatibleAlgorithms(secret.length * Byte.SIZE));
    }

    @Override
    public List<JWSAlgorithm> algorithms() {
        return algorithms;
    }

    @Override
    public CompletableFuture<List<Key>> find(JWSHeader header) {
        return CompletableFuture.completedFuture(List.of(key));
    }
}
