package dev.tickwire.client;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.tickwire.Game;
import dev.tickwire.server.Server;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class RoomsTest {
    @ParameterizedTest
    @EnumSource(Wire.class)
    void aHostCreatesARoomWhoseCodeLetsASpectatorWatch(Wire wire) {
        Game game = Tally.game((name, happening) -> {}).invites().spectators(1).build();
        try (Server server = Server.builder().game(game).port(0).start();
                Client host = builder(server, wire).createRoom().build()) {
            host.connect(Map.of("name", "Ada"));
            String code =
                    server.find(game, host.instanceId()).orElseThrow().room().orElseThrow();

            try (Client fan = builder(server, wire)
                            .room(code.toLowerCase(Locale.ROOT))
                            .spectate()
                            .build();
                    Client lost = builder(server, wire).room(code + "X").build()) {
                fan.connect(Map.of("name", "Bob"));

                assertThat(fan.latest().me().getString("name")).isEqualTo("Bob");
                assertThat(fan.latest().players())
                        .extracting(player -> player.getString("name"))
                        .containsExactly("Ada");
                assertThatExceptionOfType(JoinException.class)
                        .isThrownBy(() -> lost.connect(Map.of("name", "Cy")))
                        .withMessageContaining("4900: there is no such room");
            }
        }
    }

    private static Client.Builder builder(Server server, Wire wire) {
        return Client.builder("http://127.0.0.1:" + server.port() + "/tally").wire(wire);
    }
}
