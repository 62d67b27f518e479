package dev.tickwire.server;

import static dev.tickwire.server.RawClient.BINARY;
import static dev.tickwire.server.RawClient.binary;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("sockets")
class OriginTest extends ServerFixture {
    @BeforeEach
    void startLobby() {
        start(
                lobby(),
                Server.builder().allowOrigin("HTTPS://Friend.example:443/").allowOrigin("http://friend.example:8080"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "http://games.example",
                "https://games.example",
                "http://localhost:5173",
                "http://app.localhost",
                "http://127.0.0.2:1",
                "http://[::1]:3000",
                "https://friend.example",
                "http://friend.example:8080"
            })
    void anAllowedPageJoinsAndImportsTheClient(String origin) throws Exception {
        RawClient ada = raw().upgrade("/lobby", "Origin: " + origin).send(binary(hello("Ada")));
        assertThat(messages.readWelcome(ada.next(BINARY))).isPositive();
        assertThat(fetchClient(origin)).contains("access-control-allow-origin: " + origin + "\r\n", "vary: Origin");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "https://other.example",
                "http://games.example:81",
                "http://friend.example",
                "https://friend.example:8443",
                "https://sub.friend.example",
                "http://localhost.other.example",
                "http://127.0.0.1.other.example",
                "http://notlocalhost"
            })
    void anyOtherPageIsToldTheFix(String origin) throws Exception {
        raw().upgrade("/lobby", "Origin: " + origin)
                .send(binary(hello("Eve")))
                .closing()
                .is(4003, "allowOrigin(\"" + origin + "\")");
        assertThat(fetchClient(origin)).doesNotContain("access-control").contains("vary: Origin");
        assertThat(get("/lobby/instances").body()).isEqualTo("[]");
    }

    @Test
    void aPageOpenedFromAFileIsToldToUseAServer() throws Exception {
        connect("/lobby", "Origin", "null").closing().is(4003, "serve it over http");
    }

    private String fetchClient(String origin) throws IOException {
        return raw().send("GET /lobby/client.js HTTP/1.1\r\nHost: games.example\r\nOrigin: " + origin + "\r\n\r\n")
                .head();
    }
}
