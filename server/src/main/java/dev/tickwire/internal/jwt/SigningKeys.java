package dev.tickwire.internal.jwt;

import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import java.security.Key;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** The keys of one kind that an issuer signs with. */
public interface SigningKeys {
    /** Returns all that may be used with this kind of key. A token's own header never adds to them. */
    List<JWSAlgorithm> algorithms();

    /** Finds the keys that may have signed a token whose algorithm is allowed. It may block for one fetch or two. */
    CompletableFuture<List<Key>> find(JWSHeader header);
}
