package dev.tickwire.internal.jwt;

import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.KeySourceException;
import com.nimbusds.jose.jwk.JWK;
import com.nimbusds.jose.jwk.JWKMatcher;
import com.nimbusds.jose.jwk.JWKSelector;
import com.nimbusds.jose.jwk.JWKSet;
import com.nimbusds.jose.jwk.KeyConverter;
import com.nimbusds.jose.jwk.source.CachingJWKSetSource;
import com.nimbusds.jose.jwk.source.JWKSetCacheRefreshEvaluator;
import com.nimbusds.jose.jwk.source.JWKSetSource;
import com.nimbusds.jose.jwk.source.OutageTolerantJWKSetSource;
import com.nimbusds.jose.jwk.source.RateLimitReachedException;
import com.nimbusds.jose.jwk.source.RateLimitedJWKSetSource;
import com.nimbusds.jose.proc.SecurityContext;
import java.net.URI;
import java.security.Key;
import java.security.interfaces.ECPublicKey;
import java.security.interfaces.RSAPublicKey;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** The public keys at a JWKS URL, behind Nimbus's cache and rate limit. */
public final class PublishedKeys implements SigningKeys {
    private static final List<JWSAlgorithm> ALGORITHMS = List.of(
            JWSAlgorithm.RS256,
            JWSAlgorithm.RS384,
            JWSAlgorithm.RS512,
            JWSAlgorithm.PS256,
            JWSAlgorithm.PS384,
            JWSAlgorithm.PS512,
            JWSAlgorithm.ES256,
            JWSAlgorithm.ES384,
            JWSAlgorithm.ES512);

    /** RFC 7518, sections 3.3 and 3.5. */
    private static final int MIN_RSA_BITS = 2048;

    private static final Duration FRESH = Duration.ofMinutes(5);
    private static final Duration USABLE_IN_AN_OUTAGE = Duration.ofHours(1);

    /** Nimbus allows two requests in each. */
    private static final Duration RATE_WINDOW = Duration.ofSeconds(10);

    private static final String UNAVAILABLE = "the server can't get the issuer's keys";

    private final KeySetDownload download;
    private final JWKSetSource<SecurityContext> source;
    private final InstantSource clock;

    /** Anyone can make up a key id, so the wait for an unknown one is kept apart from the tokens of known keys. */
    private final Workers seeker = new Workers("tickwire-jwks", 1);

    public PublishedKeys(URI url, InstantSource clock) {
        this.clock = clock;
        download = new KeySetDownload(url);
        JWKSetSource<SecurityContext> tolerant =
                new OutageTolerantJWKSetSource<>(download, USABLE_IN_AN_OUTAGE.toMillis(), null);
        JWKSetSource<SecurityContext> limited = new RateLimitedJWKSetSource<>(tolerant, RATE_WINDOW.toMillis(), null);
        source = new CachingJWKSetSource<>(
                limited,
                FRESH.toMillis(),
                KeySetDownload.DEADLINE.plusSeconds(1).toMillis(),
                null);
    }

    @Override
    public List<JWSAlgorithm> algorithms() {
        return ALGORITHMS;
    }

    @Override
    public CompletableFuture<List<Key>> find(JWSHeader header) {
        JWKSelector selector = new JWKSelector(JWKMatcher.forJWSHeader(header));
        boolean isKnown = !selector.select(download.newest()).isEmpty();
        return isKnown ? CompletableFuture.completedFuture(select(selector)) : seeker.supply(() -> select(selector));
    }

    private List<Key> select(JWKSelector selector) {
        try {
            JWKSet cached = source.getJWKSet(JWKSetCacheRefreshEvaluator.noRefresh(), clock.millis(), null);
            List<JWK> found = selector.select(cached);
            if (found.isEmpty()) {
                found = selector.select(source.getJWKSet(
                        JWKSetCacheRefreshEvaluator.referenceComparison(cached), clock.millis(), null));
            }
            // In an outage the set is an old one, which can't show that a key doesn't exist.
            if (found.isEmpty() && download.isFailing()) throw Workers.tryLater(UNAVAILABLE);
            return KeyConverter.toJavaKeys(found).stream()
                    .filter(PublishedKeys::isFit)
                    .toList();
        } catch (RateLimitReachedException e) {
            throw Workers.tryLater(download.isFailing() ? UNAVAILABLE : "the token's key is not known yet");
        } catch (KeySourceException e) {
            throw Workers.tryLater(UNAVAILABLE);
        }
    }

    private static boolean isFit(Key key) {
        return key instanceof ECPublicKey
                || (key instanceof RSAPublicKey rsa && rsa.getModulus().bitLength() >= MIN_RSA_BITS);
    }
}
