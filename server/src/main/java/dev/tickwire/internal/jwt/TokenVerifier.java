package dev.tickwire.internal.jwt;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.crypto.factories.DefaultJWSVerifierFactory;
import com.nimbusds.jose.proc.JWSVerifierFactory;
import com.nimbusds.jwt.JWT;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.JWTParser;
import com.nimbusds.jwt.SignedJWT;
import dev.tickwire.Refusal;
import java.security.Key;
import java.text.ParseException;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;

/** Checks tokens off the caller's thread. No refusal has any of a token's text, and so none has Nimbus's messages. */
public final class TokenVerifier {
    private static final int THREADS = 2;
    private static final JWSVerifierFactory VERIFIERS = new DefaultJWSVerifierFactory();

    private final Workers workers = new Workers("tickwire-jwt", THREADS);
    private final SigningKeys keys;
    private final String issuer;
    private final String audience;
    private final Duration skew;
    private final InstantSource clock;

    public TokenVerifier(SigningKeys keys, String issuer, String audience, Duration skew, InstantSource clock) {
        this.keys = keys;
        this.issuer = issuer;
        this.audience = audience;
        this.skew = skew;
        this.clock = clock;
    }

    /** Hands a good token's claims to {@code then}, on one of the verifier's own threads. */
    @SuppressWarnings("FutureReturnValueIgnored") // The inner future is what the outer one completes with.
    public <T> CompletableFuture<T> verify(String token, Function<Map<String, Object>, T> then) {
        // All that follows the parse is chained from inside the task, or it could run on the caller's thread.
        return workers.supply(() -> {
                    SignedJWT jwt = parse(token);
                    return keys.find(jwt.getHeader()).thenApply(found -> then.apply(claimsOf(jwt, found)));
                })
                .thenCompose(Function.identity());
    }

    private SignedJWT parse(String token) {
        if (token.isEmpty()) throw new Refusal("a token is needed");
        JWT jwt;
        try {
            jwt = JWTParser.parse(token);
        } catch (ParseException | RuntimeException e) {
            throw new Refusal("the token is not a JWT");
        }
        if (!(jwt instanceof SignedJWT signed)) throw new Refusal("the token is not a signed JWT");
        if (!keys.algorithms().contains(signed.getHeader().getAlgorithm())) {
            throw new Refusal("the token's algorithm is not one of " + keys.algorithms());
        }
        return signed;
    }

    private Map<String, Object> claimsOf(SignedJWT jwt, List<Key> found) {
        if (found.isEmpty()) throw new Refusal("the issuer has no usable key with the token's key id and algorithm");
        if (found.stream().noneMatch(key -> isSignedBy(jwt, key))) throw new Refusal("the token's signature is wrong");
        try {
            JWTClaimsSet claims = jwt.getJWTClaimsSet();
            checkParties(claims);
            checkTimes(claims);
            return claims.toJSONObject();
        } catch (ParseException e) {
            throw new Refusal("the token's claims are malformed");
        }
    }

    private static boolean isSignedBy(SignedJWT jwt, Key key) {
        try {
            return jwt.verify(VERIFIERS.createJWSVerifier(jwt.getHeader(), key));
        } catch (JOSEException misfit) {
            return false;
        }
    }

    private void checkParties(JWTClaimsSet claims) {
        if (!issuer.equals(claims.getIssuer())) throw new Refusal("the token has the wrong issuer (iss)");
        if (!claims.getAudience().contains(audience)) throw new Refusal("the token has the wrong audience (aud)");
        if (claims.getSubject() == null || claims.getSubject().isEmpty()) {
            throw new Refusal("the token has no subject (sub)");
        }
    }

    private void checkTimes(JWTClaimsSet claims) {
        Instant now = clock.instant();
        if (claims.getExpirationTime() == null) throw new Refusal("the token has no expiry (exp)");
        if (!claims.getExpirationTime().toInstant().isAfter(now.minus(skew)))
            throw new Refusal("the token has expired");
        if (claims.getNotBeforeTime() != null
                && claims.getNotBeforeTime().toInstant().isAfter(now.plus(skew))) {
            throw new Refusal("the token is not valid yet (nbf)");
        }
    }
}
