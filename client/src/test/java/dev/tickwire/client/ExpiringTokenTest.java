package dev.tickwire.client;

import static org.assertj.core.api.Assertions.assertThat;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.crypto.MACSigner;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.SignedJWT;
import dev.tickwire.server.JwtAdmission;
import dev.tickwire.server.Server;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Real clients, sockets and tokens. Only the clock by which the tokens expire is the test's. */
class ExpiringTokenTest {
    private static final byte[] KEY = new byte[32];

    private final Queue<String> happenings = new ConcurrentLinkedQueue<>();
    private volatile Instant now = Instant.EPOCH;

    @ParameterizedTest
    @EnumSource(Wire.class)
    void aTokenThatExpiresDuringADropCostsTheSeatOnlyOfAClientThatGetsNoFreshOne(Wire wire) throws Exception {
        JwtAdmission admission = JwtAdmission.sharedKey(KEY)
                .issuer("accounts")
                .audience("tally")
                .clock(() -> now)
                .build();
        var game = Tally.game((name, happening) -> happenings.add(name + " " + happening))
                .grace(Duration.ofMinutes(1))
                .admission(admission)
                .build();
        try (Server server =
                        Server.builder().game(game).host("127.0.0.1").port(0).start();
                Proxy proxy = new Proxy(server.port());
                Client ada = through(proxy, wire).token(() -> issue("ada")).build();
                Client bob = through(proxy, wire).token(issue("bob")).build()) {
            ada.connect(Map.of("name", "Ada"));
            bob.connect(Map.of("name", "Bob"));
            assertThat(ada.send("add", Map.of("number", 1)).get().ok()).isTrue();

            now = now.plusSeconds(3600);
            proxy.cut();

            assertThat(ada.send("add", Map.of("number", 2)).get().ok()).isTrue();
            assertThat(bob.closed().get().reason()).isEqualTo("the token has expired");
            assertThat(happenings).containsExactly("Ada join", "Bob join", "Ada 1", "Ada resume", "Ada 2");
        }
    }

    private static Client.Builder through(Proxy proxy, Wire wire) {
        return Client.builder("http://127.0.0.1:" + proxy.port() + "/tally").wire(wire);
    }

    private String issue(String subject) {
        JWTClaimsSet claims = new JWTClaimsSet.Builder()
                .issuer("accounts")
                .audience("tally")
                .subject(subject)
                .claim("exp", now.getEpochSecond() + 60)
                .build();
        try {
            SignedJWT token = new SignedJWT(new JWSHeader(JWSAlgorithm.HS256), claims);
            token.sign(new MACSigner(KEY));
            return token.serialize();
        } catch (JOSEException e) {
            throw new IllegalStateException(e);
        }
    }
}
