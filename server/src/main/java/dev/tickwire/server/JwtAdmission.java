package dev.tickwire.server;

import static java.util.Objects.requireNonNull;

import dev.tickwire.Applicant;
import dev.tickwire.Game;
import dev.tickwire.Identity;
import dev.tickwire.Refusal;
import dev.tickwire.internal.jwt.PublishedKeys;
import dev.tickwire.internal.jwt.SharedKey;
import dev.tickwire.internal.jwt.SigningKeys;
import dev.tickwire.internal.jwt.TokenVerifier;
import java.net.URI;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletionStage;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * An {@linkplain Game.Builder#admission admission} that lets in the bearers of signed JSON Web Tokens. It checks the
 * signature, expiry, not-before time, issuer and audience. The identity's id is the token's {@code sub}, and its data
 * is a {@link JwtClaims}. Games may share one, and it needs no closing.
 */
public final class JwtAdmission implements Function<Applicant, CompletionStage<Identity>> {
    private final TokenVerifier verifier;
    private final List<String> rolesPath;
    private final BiFunction<Identity, JwtClaims, Identity> mapping;

    private JwtAdmission(TokenVerifier verifier, Builder builder) {
        this.verifier = verifier;
        this.rolesPath = builder.rolesPath;
        this.mapping = builder.mapping;
    }

    /**
     * Starts an admission for tokens that are signed with HS256, or with HS384 or HS512 if the key is that long.
     *
     * @throws IllegalArgumentException if the key has fewer than 32 bytes
     */
    public static Builder sharedKey(byte[] key) {
        SigningKeys keys = new SharedKey(requireNonNull(key, "key"));
        return new Builder(clock -> keys);
    }

    /**
     * Starts an admission for tokens that are signed with one of the RSA or EC keys at a URL, which is first fetched
     * when a token needs it. While the keys can't be had, clients are closed with 1013, which is not final.
     */
    public static Builder jwks(URI url) {
        requireNonNull(url, "url");
        return new Builder(clock -> new PublishedKeys(url, clock));
    }

    /** Checks an applicant's token, and returns at once. */
    @Override
    public CompletionStage<Identity> apply(Applicant applicant) {
        return verify(applicant.token());
    }

    /** Checks a token that came some other way, such as in a cookie. It fails with a {@link Refusal} for a bad one. */
    public CompletionStage<Identity> verify(String token) {
        return verifier.verify(requireNonNull(token, "token"), this::identify);
    }

    private Identity identify(Map<String, Object> json) {
        JwtClaims claims = new JwtClaims(json);
        Identity identity = Identity.of(claims.string("sub").orElseThrow())
                .withRoles(rolesPath.isEmpty() ? List.of() : claims.strings(rolesPath.toArray(String[]::new)))
                .withData(claims);
        return mapping.apply(identity, claims);
    }

    /** An admission's settings. The issuer and the audience must be given. */
    public static final class Builder {
        private static final Duration MAX_SKEW = Duration.ofMinutes(5);

        private final Function<InstantSource, SigningKeys> keys;
        private @Nullable String issuer;
        private @Nullable String audience;
        private Duration skew = Duration.ofSeconds(30);
        private InstantSource clock = InstantSource.system();
        private List<String> rolesPath = List.of();
        private BiFunction<Identity, JwtClaims, Identity> mapping = (identity, claims) -> identity;

        private Builder(Function<InstantSource, SigningKeys> keys) {
            this.keys = keys;
        }

        /** Sets what a token's {@code iss} must be, letter for letter. */
        public Builder issuer(String issuer) {
            this.issuer = requireNonNull(issuer, "issuer");
            return this;
        }

        /** Sets what a token's {@code aud} must be or include. */
        public Builder audience(String audience) {
            this.audience = requireNonNull(audience, "audience");
            return this;
        }

        /** Sets how far the issuer's clock may be from this one, up to 5 minutes. The default is 30 seconds. */
        public Builder clockSkew(Duration skew) {
            if (skew.isNegative() || skew.compareTo(MAX_SKEW) > 0) {
                throw new IllegalArgumentException("clockSkew is " + skew + ". Give from 0 to 5 minutes.");
            }
            this.skew = skew;
            return this;
        }

        /** Sets the {@linkplain JwtClaims#strings path of the claim} that gives the roles. By default none does. */
        public Builder rolesClaim(String... path) {
            this.rolesPath = List.of(path);
            return this;
        }

        /**
         * Sets what makes the game's identity from a good token's, or throws a {@link Refusal}. It runs on the
         * admission's few threads, so it must not block.
         */
        public Builder mapping(BiFunction<Identity, JwtClaims, Identity> mapping) {
            this.mapping = requireNonNull(mapping, "mapping");
            return this;
        }

        /** Sets the clock by which tokens expire and fetched keys age, for tests. */
        public Builder clock(InstantSource clock) {
            this.clock = requireNonNull(clock, "clock");
            return this;
        }

        /**
         * Makes the admission.
         *
         * @throws IllegalArgumentException if the issuer or audience is missing, or a JWKS URL is neither https nor
         *     loopback
         */
        public JwtAdmission build() {
            if (issuer == null || issuer.isBlank() || audience == null || audience.isBlank()) {
                throw new IllegalArgumentException("A JwtAdmission needs both issuer(…) and audience(…). Without them,"
                        + " a token that was meant for another service would get in.");
            }
            return new JwtAdmission(new TokenVerifier(keys.apply(clock), issuer, audience, skew, clock), this);
        }
    }
}
