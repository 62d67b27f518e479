package dev.tickwire.server;

import static com.nimbusds.jose.JWSAlgorithm.HS256;
import static com.nimbusds.jose.JWSAlgorithm.HS512;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.nimbusds.jose.jwk.JWK;
import com.nimbusds.jose.jwk.OctetSequenceKey;
import dev.tickwire.Identity;
import dev.tickwire.Refusal;
import dev.tickwire.server.SpecBytes.Hello;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What makes a token good, tried with a shared key. */
class JwtAdmissionTest extends JwtFixture {
    private static final byte[] SECRET = randomBytes(32);

    private static byte[] randomBytes(int count) {
        byte[] bytes = new byte[count];
        new Random(count).nextBytes(bytes);
        return bytes;
    }

    private static JWK key(byte[] secret) {
        return new OctetSequenceKey.Builder(secret).build();
    }

    private String token(String changes) throws Exception {
        return issuer.token(key(SECRET), HS256, changes);
    }

    private JwtAdmission.Builder trusting() {
        return issuer.trustedBy(JwtAdmission.sharedKey(SECRET));
    }

    private void assertRefused(String token, String reason) {
        assertThatThrownBy(() -> identityOf(token))
                .cause()
                .isInstanceOf(Refusal.class)
                .hasMessage(reason);
    }

    @ParameterizedTest
    @EnumSource(Via.class)
    void aGoodTokenIsSeatedAndABadOneIsToldWhyOnEitherWire(Via via) throws Exception {
        serve(trusting());
        Hello hello = new Hello("Ada");
        hello.token = token("{}");
        assertPlaysOn(present(hello.token).seated());
        open(via).send(hello.bytes()).seated();

        issuer.pass(Duration.ofMinutes(2));
        present(hello.token).closing().is(4003, "the token has expired");
        open(via).send(hello.bytes()).turnedAway().is(4100, "the token has expired");
        present("").closing().is(4003, "a token is needed");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {'exp': null}              | the token has no expiry (exp)
            {'exp': 1799999970}        | the token has expired
            {'exp': 'never'}           | the token's claims are malformed
            {'nbf': 1800000031}        | the token is not valid yet (nbf)
            {'iss': 'Accounts'}        | the token has the wrong issuer (iss)
            {'iss': null}              | the token has the wrong issuer (iss)
            {'aud': ['shop', 'lobby2']} | the token has the wrong audience (aud)
            {'aud': null}              | the token has the wrong audience (aud)
            {'aud': [null]}            | the token has the wrong audience (aud)
            {'sub': null}              | the token has no subject (sub)
            {'sub': ''}                | the token has no subject (sub)
            {'sub': {}}                | the token's claims are malformed
            """)
    void aBadClaimIsNamed(String changes, String reason) throws Exception {
        admission = trusting().build();
        assertRefused(token(changes), reason);
    }

    @Test
    void timesMayBeOffByTheSkewAndNoMore() throws Exception {
        admission = trusting().build();
        String borderline = token("{'exp': 1799999971, 'nbf': 1800000030, 'aud': ['shop', 'lobby']}");
        assertThat(identityOf(borderline).id()).contains("ada");

        admission = trusting().clockSkew(Duration.ZERO).build();
        assertRefused(borderline, "the token has expired");
    }

    @Test
    void onlyTheKeysOwnAlgorithmsAndSignaturesPass() throws Exception {
        admission = trusting().build();
        byte[] longer = randomBytes(64);
        assertRefused(issuer.unsigned("{'alg': 'none'}", ""), "the token is not a signed JWT");
        for (String algorithm : List.of("nOnE", "RS256", "HS512")) {
            assertRefused(
                    issuer.unsigned("{'alg': '" + algorithm + "'}", "AA"),
                    "the token's algorithm is not one of [HS256]");
        }
        assertRefused(issuer.token(key(longer), HS256, "{}"), "the token's signature is wrong");
        assertRefused("Bearer", "the token is not a JWT");

        admission = issuer.trustedBy(JwtAdmission.sharedKey(longer)).build();
        assertThat(identityOf(issuer.token(key(longer), HS512, "{}")).id()).contains("ada");
    }

    @Test
    void aDamagedTokenIsAlwaysARefusalThatQuotesNoneOfIt() throws Exception {
        admission = trusting().build();
        String good = token("{}");
        Random random = new Random(5);
        for (int i = 0; i < 500; i++) {
            // The signature's last character has bits to spare.
            int at = random.nextInt(good.length() - 1);
            String damaged = good.substring(0, at)
                    + ".Aa0_é ".charAt(random.nextInt(7))
                    + good.substring(at + random.nextInt(2));
            if (damaged.replaceAll("[é ]", "").equals(good)) continue;
            assertThatThrownBy(() -> identityOf(damaged))
                    .cause()
                    .isInstanceOf(Refusal.class)
                    .hasMessageMatching(
                            "the token( is not a JWT|'s signature is wrong|'s algorithm is not one of \\[HS256])");
        }
        for (String header : List.of("null", "[".repeat(3000), "{'alg': null}", "{'alg': 'HS256', 'kid': 7}")) {
            assertRefused(issuer.unsigned(header, "AA"), "the token is not a JWT");
        }
    }

    @Test
    void theClaimsReachTheGameAsPlainValues() throws Exception {
        admission = trusting().build();
        Identity identity = identityOf(
                token("{'sub': 42, 'roles': ['admin'], 'pet': {'age': 2.5, 'toys': [1, null, true], 'x': null}}"));
        JwtClaims claims = identity.data(JwtClaims.class).orElseThrow();

        assertThat(identity.id()).contains("42");
        assertThat(identity.roles()).isEmpty();
        assertThat(claims.asMap())
                .containsEntry("exp", Issuer.START + 60)
                .containsEntry("pet", Map.of("age", 2.5, "toys", List.of(1L, true)))
                .isUnmodifiable();
        assertThat(claims.string("iss")).contains("accounts");
        assertThat(claims.string("pet", "age")).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {'realm': {'roles': ['judge', 'game master', 7]}} | judge,game master
            {'realm': {'roles': 'judge  host'}}               | judge,host
            {'realm': 'roles', 'roles': ['judge']}            | ``
            """)
    void aNamedClaimGivesTheRoles(String changes, String roles) throws Exception {
        admission = trusting().rolesClaim("realm", "roles").build();
        assertThat(identityOf(token(changes)).roles())
                .containsExactlyInAnyOrder(roles.isEmpty() ? new String[0] : roles.split(","));
    }

    @Test
    void aMappingRunsOffTheNetworkThreadsAndMayRefuse() throws Exception {
        serve(trusting().mapping((identity, claims) -> {
            log.add(Thread.currentThread().getName());
            return identity.withData(claims.string("team").orElseThrow(() -> new Refusal(4200, "pick a team")));
        }));

        present(token("{}")).closing().is(4200, "pick a team");
        assertThat(nextLog()).startsWith("tickwire-jwt");
        assertThat(identityOf(token("{'team': 'red'}")).data(String.class)).contains("red");
    }

    @Test
    void unsafeSettingsAreRefusedAtStartup() {
        assertThatThrownBy(() -> JwtAdmission.sharedKey(randomBytes(31))).hasMessageContaining("has 31 bytes");
        assertThatThrownBy(
                        () -> JwtAdmission.sharedKey(SECRET).issuer("accounts").build())
                .hasMessageContaining("needs both");
        assertThatThrownBy(() -> trusting().issuer(" ").build()).hasMessageContaining("needs both");
        assertThatThrownBy(() -> trusting().clockSkew(Duration.ofHours(1))).hasMessageContaining("0 to 5 minutes");
    }

    /** Building sends no request. */
    @ParameterizedTest
    @ValueSource(
            strings = {"http://keys.invalid/", "http://127.0.0.1.invalid/", "ftp://127.0.0.1/", "https:keys", "keys"})
    void keysMayNotComeOverAnOpenLine(String url) {
        assertThatThrownBy(() ->
                        issuer.trustedBy(JwtAdmission.jwks(URI.create(url))).build())
                .hasMessageContaining("must start with https://");
    }
}
