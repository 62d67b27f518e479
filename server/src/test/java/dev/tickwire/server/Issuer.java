package dev.tickwire.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.JWSObject;
import com.nimbusds.jose.Payload;
import com.nimbusds.jose.crypto.factories.DefaultJWSSignerFactory;
import com.nimbusds.jose.jwk.Curve;
import com.nimbusds.jose.jwk.JWK;
import com.nimbusds.jose.jwk.gen.ECKeyGenerator;
import com.nimbusds.jose.util.Base64URL;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.LinkedHashMap;
import java.util.Map;
import tools.jackson.databind.json.JsonMapper;

/** Signs tokens, and is the clock that they are checked by. It stands still until a test moves it. */
final class Issuer implements InstantSource {
    static final long START = 1_800_000_000;

    private volatile Instant now = Instant.ofEpochSecond(START);

    JwtAdmission.Builder trustedBy(JwtAdmission.Builder builder) {
        return builder.issuer("accounts").audience("lobby").clock(this);
    }

    static JWK newKey(String id) throws JOSEException {
        return new ECKeyGenerator(Curve.P_256).keyID(id).generate();
    }

    /** Returns Ada's claims for the next minute, with those of a JSON object on top. */
    Payload claims(String changes) {
        Map<Object, Object> claims = new LinkedHashMap<>(
                Map.of("iss", "accounts", "aud", "lobby", "sub", "ada", "exp", now.getEpochSecond() + 60));
        Map<?, ?> changed = JsonMapper.shared().readValue(changes.replace('\'', '"'), Map.class);
        claims.putAll(changed);
        return new Payload(JsonMapper.shared().writeValueAsString(claims));
    }

    String token(JWK key, JWSAlgorithm algorithm, String changes) throws JOSEException {
        JWSObject token = new JWSObject(
                new JWSHeader.Builder(algorithm).keyID(key.getKeyID()).build(), claims(changes));
        token.sign(new DefaultJWSSignerFactory().createJWSSigner(key, algorithm));
        return token.serialize();
    }

    String token(JWK ellipticKey) throws JOSEException {
        return token(ellipticKey, JWSAlgorithm.ES256, "{}");
    }

    /** Returns a token with good claims, any header, and any text for a signature. */
    String unsigned(String header, String signature) {
        return Base64URL.encode(header.replace('\'', '"').getBytes(UTF_8)) + "."
                + claims("{}").toBase64URL() + "." + signature;
    }

    void pass(Duration time) {
        now = now.plus(time);
    }

    @Override
    public Instant instant() {
        return now;
    }
}
