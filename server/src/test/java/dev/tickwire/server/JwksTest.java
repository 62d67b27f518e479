package dev.tickwire.server;

import static org.assertj.core.api.Assertions.assertThat;

import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.JWSObject;
import com.nimbusds.jose.crypto.ECDSASigner;
import com.nimbusds.jose.crypto.RSASSASigner;
import com.nimbusds.jose.crypto.opts.AllowWeakRSAKey;
import com.nimbusds.jose.jwk.JWK;
import com.nimbusds.jose.jwk.JWKSet;
import com.nimbusds.jose.jwk.OctetSequenceKey;
import com.nimbusds.jose.jwk.RSAKey;
import com.nimbusds.jose.jwk.gen.RSAKeyGenerator;
import dev.tickwire.Identity;
import dev.tickwire.server.SpecBytes.Hello;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** A server that gets its keys from a JWKS on loopback. */
@Execution(ExecutionMode.CONCURRENT)
class JwksTest extends JwtFixture {
    private static final Duration RATE_WINDOW = Duration.ofSeconds(10);
    private static final String UNAVAILABLE = "can't get the issuer's keys";
    private static final String NO_SUCH_KEY = "no usable key";

    private JWK first;
    private JWK second;
    private KeyServer keys;

    @BeforeEach
    void startBoth() throws Exception {
        first = Issuer.newKey("first");
        second = Issuer.newKey("second");
        keys = closeLater(new KeyServer(first));
        serve(JwtAdmission.jwks(keys.url()));
    }

    private void assertSeated(JWK key) throws Exception {
        present(issuer.token(key)).seated();
    }

    private Closing closingFor(JWK key) throws Exception {
        return present(issuer.token(key)).closing();
    }

    private List<CompletableFuture<Identity>> presentUnknownKeys(int count) {
        return IntStream.range(0, count)
                .mapToObj(i -> issuer.unsigned("{'alg': 'ES256', 'kid': 'k" + i + "'}", "AA"))
                .map(token -> admission.verify(token).toCompletableFuture())
                .toList();
    }

    private static List<String> failuresOf(List<CompletableFuture<Identity>> decisions) {
        return decisions.stream()
                .map(decision -> decision.handle(
                                (identity, failure) -> failure.getCause().getMessage())
                        .join())
                .toList();
    }

    @Test
    void clientsThatComeTogetherShareOneFetch() throws Exception {
        assertThat(keys.requests).hasValue(0);
        keys.stall();
        String token = issuer.token(first);
        List<Visitor> visitors =
                IntStream.range(0, 8).mapToObj(i -> present(token)).toList();
        keys.stalled.get();
        keys.carryOn();

        for (Visitor visitor : visitors) visitor.seated();
        assertThat(keys.requests).hasValue(1);
    }

    @Test
    void aNewKeyWorksAtOnceAndAWithdrawnOneStopsWithinFiveMinutes() throws Exception {
        assertSeated(first);
        keys.publish(first, second);
        assertSeated(second);
        keys.publish(second);
        assertSeated(first);

        issuer.pass(Duration.ofSeconds(301));
        closingFor(first).is(4003, NO_SUCH_KEY);
        assertSeated(second);
    }

    @Test
    void unknownKeyIdsCostTwoRequestsInTenSecondsAndOnlyDelayARotation() throws Exception {
        assertThat(failuresOf(presentUnknownKeys(300))).hasSize(300);
        keys.publish(first, second);
        closingFor(second).is(1013, "not known yet");
        assertSeated(first);
        assertThat(keys.requests).hasValue(2);

        issuer.pass(RATE_WINDOW);
        assertSeated(second);
        assertThat(keys.requests).hasValue(3);
    }

    @Test
    void aStalledFetchHoldsUpNoKnownKeyAndOnlySoManyTokensWaitForIt() throws Exception {
        assertSeated(first);
        String stranger = issuer.unsigned("{'alg': 'ES256', 'kid': 'stranger'}", "AA");
        keys.stall();
        List<CompletableFuture<Identity>> unknown = new ArrayList<>(presentUnknownKeys(1));
        keys.stalled.get();

        assertSeated(first);
        assertThat(unknown.get(0)).isNotDone();
        for (int i = 0; i < 9000; i++) unknown.add(admission.verify(stranger).toCompletableFuture());
        keys.carryOn();

        assertThat(failuresOf(unknown)).anyMatch(reason -> reason.startsWith("too many tokens"));
        assertThat(keys.requests).hasValue(2);
    }

    @Test
    void aFetchThatNeverEndsIsGivenUpWithACodeToRetryOn() throws Exception {
        keys.stall();
        closingFor(first).is(1013, UNAVAILABLE);
        keys.carryOn();
        assertSeated(first);
    }

    @Test
    void everyBadAnswerIs1013OnEitherWireUntilAGoodOneComes() throws Exception {
        String good = new JWKSet(first).toString();
        List<Runnable> faults = List.of(
                () -> keys.answer(500, good),
                () -> keys.answer(302, good),
                () -> keys.answer(200, "<html>"),
                () -> keys.answer(200, "null"),
                () -> keys.answer(200, good + " ".repeat(256 * 1024)));
        for (Runnable fault : faults) {
            fault.run();
            Hello hello = new Hello("Ada");
            hello.token = issuer.token(first);
            open(Via.TCP).send(hello.bytes()).turnedAway().is(1013, UNAVAILABLE);
            for (int i = 0; i < 3; i++) closingFor(first).is(1013, UNAVAILABLE);
            assertThat(keys.requests.getAndSet(0)).isEqualTo(2);
            issuer.pass(RATE_WINDOW);
        }
        keys.publish(first);
        assertSeated(first);
    }

    @Test
    void knownKeysOutlastAnOutageOfAnHourInWhichNoneIsFinallyRefused() throws Exception {
        assertSeated(first);
        keys.answer(503, "down");
        issuer.pass(Duration.ofMinutes(59));
        assertSeated(first);
        closingFor(second).is(1013, UNAVAILABLE);

        issuer.pass(Duration.ofMinutes(6));
        closingFor(first).is(1013, UNAVAILABLE);
    }

    @Test
    void rsaKeysWorkButNotAsSharedSecretsOrIfTheyAreWeak() throws Exception {
        RSAKey rsa = new RSAKeyGenerator(2048).keyID("rsa").generate();
        RSAKey weak = new RSAKeyGenerator(1024, true).keyID("weak").generate();
        keys.publish(rsa, weak);
        present(issuer.token(rsa, JWSAlgorithm.RS256, "{}")).seated();
        present(issuer.token(rsa, JWSAlgorithm.PS512, "{}")).seated();

        JWK confused = new OctetSequenceKey.Builder(rsa.toPublicKey().getEncoded())
                .keyID("rsa")
                .build();
        present(issuer.token(confused, JWSAlgorithm.HS256, "{}")).closing().is(4003, "ES384, ES512]");
        JWSObject byWeak = new JWSObject(
                new JWSHeader.Builder(JWSAlgorithm.RS256).keyID("weak").build(), issuer.claims("{}"));
        byWeak.sign(new RSASSASigner(weak.toPrivateKey(), Set.of(AllowWeakRSAKey.getInstance())));
        present(byWeak.serialize()).closing().is(4003, NO_SUCH_KEY);
    }

    @Test
    void aKeyThatATokenOffersOrPointsToIsIgnored() throws Exception {
        JWK own = Issuer.newKey("first");
        KeyServer other = closeLater(new KeyServer(own));
        JWSHeader header = new JWSHeader.Builder(JWSAlgorithm.ES256)
                .jwk(own.toPublicJWK())
                .jwkURL(other.url())
                .build();
        JWSObject token = new JWSObject(header, issuer.claims("{}"));
        token.sign(new ECDSASigner(own.toECKey()));

        present(token.serialize()).closing().is(4003, "signature is wrong");
        assertThat(other.requests).hasValue(0);
    }
}
