package dev.tickwire.acceptance;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.crypto.MACSigner;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.SignedJWT;
import dev.tickwire.Disposal;
import dev.tickwire.InstanceHandle;
import dev.tickwire.client.Client;
import dev.tickwire.client.Outcome;
import dev.tickwire.client.Wire;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Date;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Plays the application in docs/embedding.md, whose classes it reaches by reflection. */
class EmbeddingTest {
    private static final byte[] KEY = "thirty-two bytes for a test's key".getBytes(UTF_8);

    private final BlockingQueue<String> saved = new LinkedBlockingQueue<>();
    private final List<Client> clients = new ArrayList<>();
    private ClassLoader loader;
    private Object matches;

    @Test
    @SuppressWarnings("try") // What closing does is part of the test.
    void aBackendMakesAMatchLooksIntoItAndSavesHowEachEnded(@TempDir Path folder) throws Exception {
        Function<Object, CompletionStage<?>> save =
                result -> CompletableFuture.runAsync(() -> saved.add(result.toString()));
        try (URLClassLoader compiled = Listings.compile(Listings.in("docs/embedding.md", "java"), folder)) {
            loader = compiled;
            matches = loader.loadClass("Matches").getConstructors()[0].newInstance(0, KEY, save);
            try (AutoCloseable application = (AutoCloseable) matches) {
                play();
                InstanceHandle unplayed = begin("m2", Map.of("di", "LEFT"));
                application.close();
                assertThat(saved).containsExactly("Result[matchId=m2, ending=EMPTY, leader=LEFT]");
                assertThat(unplayed.ended().join().result(Object.class)).isEmpty();
            }
        } finally {
            clients.forEach(Client::close);
        }
    }

    private void play() throws Exception {
        InstanceHandle match = begin("m1", Map.of("ada", "RIGHT", "bob", "RIGHT", "cy", "LEFT"));
        Client ada = connect("ada", Wire.PACKED);
        assertThat(ada.send("pull").join().ok()).isTrue();
        Client bob = connect("bob", Wire.CATALOG);
        Client cy = connect("cy", Wire.PACKED);

        assertThat(bob.latest().players())
                .map(player -> player.getInt("strength"))
                .contains(9, 10);
        assertThat(cy.latest().players())
                .map(player -> player.getInt("strength"))
                .containsExactly(10, 0, 0);
        assertThatThrownBy(() -> connect("eve", Wire.PACKED)).hasMessageContaining("no instance has a seat");
        assertThat(((CompletableFuture<?>) ask("ropeOf", match)).join()).isEqualTo(1);

        assertThat(List.of(bob.send("pull").join(), ada.send("pull").join())).allMatch(Outcome::ok);
        Disposal disposal = match.ended().join();
        assertThat(disposal.message()).isEqualTo("RIGHT wins");
        assertThat(disposal.result(Object.class).orElseThrow()).hasToString("RIGHT");
        assertThat(saved.take()).isEqualTo("Result[matchId=m1, ending=ENDED, leader=RIGHT]");
    }

    private InstanceHandle begin(String matchId, Map<String, String> names) throws ReflectiveOperationException {
        Map<String, Object> sides = new HashMap<>();
        for (var each : names.entrySet())
            sides.put(
                    each.getKey(),
                    loader.loadClass("Tug$Side").getField(each.getValue()).get(null));
        Object lineup = loader.loadClass("Tug$Lineup").getConstructors()[0].newInstance(matchId, sides);
        return (InstanceHandle) ((CompletableFuture<?>) ask("begin", lineup)).join();
    }

    private Object ask(String method, Object... arguments) throws ReflectiveOperationException {
        return Stream.of(matches.getClass().getMethods())
                .filter(each -> each.getName().equals(method))
                .findFirst()
                .orElseThrow()
                .invoke(matches, arguments);
    }

    private Client connect(String id, Wire wire) throws ReflectiveOperationException, JOSEException {
        JWTClaimsSet claims = new JWTClaimsSet.Builder()
                .subject(id)
                .issuer("accounts")
                .audience("tug")
                .expirationTime(Date.from(Instant.now().plusSeconds(600)))
                .build();
        SignedJWT token = new SignedJWT(new JWSHeader(JWSAlgorithm.HS256), claims);
        token.sign(new MACSigner(KEY));
        Client client = Client.builder("http://127.0.0.1:" + ask("port") + "/tug")
                .wire(wire)
                .token(token.serialize())
                .build();
        clients.add(client);
        client.connect(Map.of());
        return client;
    }
}
