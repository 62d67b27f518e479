package dev.tickwire.internal.client;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tickwire.client.Wire;
import dev.tickwire.internal.wire.catalog.Catalog;
import dev.tickwire.internal.wire.catalog.CatalogWriter;
import dev.tickwire.internal.wire.catalog.Message;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** The catalog wire's handshake, pings and endings. */
class CatalogSessionTest {
    @Test
    void helloCarriesTheSettingsAndTheJoinFieldsAsJson() {
        Map<String, ?> join = Map.of(
                "name",
                "Åda",
                "wire",
                Wire.CATALOG,
                "seed",
                new byte[] {1, 2},
                "at",
                Map.of("x", 3.0, "y", List.of(0.5)));

        Message.Hello hello = new CatalogScript(new CatalogCache(), join).hello();

        assertThat(List.of(hello.major(), hello.kind(), hello.token(), hello.caps() & 0xff))
                .isEqualTo(List.of(2, "bot", "secret", 1));
        assertThat(new String(hello.payload(), UTF_8))
                .isEqualTo("{\"at\":{\"x\":3,\"y\":[0.5]},\"name\":\"Åda\",\"seed\":\"AQI=\",\"wire\":\"CATALOG\"}");
    }

    @Test
    void joinFieldsThatCantTravelThrowAtOnce() {
        assertThatThrownBy(() -> new CatalogScript(new CatalogCache(), Map.of("name", "a".repeat(250))))
                .hasMessageContaining("261 bytes as JSON");
        assertThatThrownBy(() -> new CatalogScript(new CatalogCache(), Map.of("at", List.of(Double.NaN))))
                .hasMessageStartingWith("join.at[] is NaN");
    }

    @Test
    void theSeatWaitsForTheInstanceThePlayerAndSelf() {
        CatalogScript script = new CatalogScript().welcome(Harbour.CATALOG);
        script.play(new Harbour(1, 0).enter("player", Harbour.OWN_NET_ID));
        script.play(new Harbour(2, 0).self(0, 10));
        assertThat(script.seated).isNotDone();

        script.play(new Harbour(3, 0).instance());

        assertThat(script.seated).isCompleted();
        assertThat(script.session.instanceId()).isEqualTo(77);
        assertThat(script.session.tickRate()).isEqualTo(20);
        assertThat(script.session.latest().tick()).isEqualTo(3);
        assertThat(script.session.latest().instance()).hasToString("instance{id=1, tide=HIGH}");
        assertThat(script.session.latest().me()).hasToString("player{coins=10, id=2}");
    }

    @Test
    void aLaterClientOffersTheCachedHashAndTakesANewerCatalog() {
        CatalogCache cache = new CatalogCache();
        assertThat(new CatalogScript(cache, Map.of()).seat().hello().knownCatalogHash())
                .isZero();
        CatalogScript second = new CatalogScript(cache, Map.of());
        CatalogScript third = new CatalogScript(cache, Map.of());

        third.receive(Harbour.welcome(CatalogWriter.write(onlyPlayers()), 5, 0));
        second.receive(Harbour.welcome(new byte[0]));
        second.play(new Harbour(0, 0).seat());

        assertThat(second.hello().knownCatalogHash()).isEqualTo(Harbour.HASH);
        assertThat(second.seated).isCompleted();
        assertThat(new CatalogScript(cache, Map.of()).hello().knownCatalogHash())
                .isEqualTo(5);
    }

    @Test
    void aCatalogWithNoInstanceGetsAnEmptyOne() {
        CatalogScript script = new CatalogScript().welcome(onlyPlayers());
        Catalog.Archetype player = onlyPlayers().archetypes().get(0);

        script.play(new Harbour(1, 0).with(frame -> {
            frame.writer.enter(player, 9);
            frame.writer.self(player, 9, 0, 0);
        }));

        assertThat(script.session.latest().instance().names()).isEmpty();
        assertThat(script.session.latest().me().getInt("id")).isEqualTo(9);
        assertThatThrownBy(() -> script.session.setRegion(0, 0, 1, 1)).hasMessageContaining("orClientRegion");
    }

    @Test
    void aCatalogWithNoPlayerIsRefused() {
        CatalogScript script = new CatalogScript().welcome(Harbour.empty().build());

        assertThatThrownBy(script.seated::join).hasMessageContaining("no archetype named player");
        assertThat(script.sent).containsExactly(new Message.Bye(4004));
    }

    @Test
    void pingsStartAtOnceAndGoFromTheTimerOrTheMessageHandler() {
        CatalogScript script = new CatalogScript().welcome(Harbour.CATALOG);
        script.network.advance(499);
        script.play(new Harbour(4, 0).seat());
        assertThat(script.sent).hasSize(1);
        script.network.advance(1);
        script.network.millis += 700; // The timer is late.
        script.receive(new Message.Pong(5500, 0, 0).toBytes());
        script.play(new Harbour(9, 0));

        assertThat(script.sent)
                .containsExactly(new Message.Ping(5000, 0), new Message.Ping(5500, 1004), new Message.Ping(6200, 1004));
        assertThat(script.session.rtt()).contains(Duration.ofMillis(700));
    }

    @Test
    void aKickGivesItsCodeAndReasonEvenInPlaceOfTheWelcome() {
        for (CatalogScript script : List.of(new CatalogScript(), new CatalogScript().seat())) {
            script.receive(new Message.Kick(4321, "banned").toBytes());

            assertThat(script.closing()).isEqualTo("4321: banned");
            assertThat(script.sent).isEmpty();
        }
    }

    @Test
    void leavingSaysByeOnceIfTheServerHasAnswered() {
        CatalogScript seated = new CatalogScript().seat();
        CatalogScript waiting = new CatalogScript();

        for (CatalogScript script : List.of(seated, seated, waiting)) script.session.close();

        assertThat(seated.sent).containsExactly(new Message.Bye(1000));
        assertThat(waiting.sent).isEmpty();
        assertThat(waiting.network.closes).containsExactly(1000);
    }

    @Test
    void aFrameThatIsCutShortIsRefusedAndLeavesTheLastState() {
        CatalogScript script = new CatalogScript().seat();
        byte[] frame = new Harbour(1, 0).enter("Buoy", 5).self(0, 3).bytes();

        script.receive(Arrays.copyOf(frame, frame.length - 1));

        assertThat(script.closing()).startsWith("1007: ").contains("TICK");
        assertThat(script.sent).containsExactly(new Message.Bye(4004));
        assertThat(script.session.latest().entities("Buoy")).isEmpty();
    }

    @Test
    void aListenersTypeIsCheckedOnlyOnceTheCatalogHasCome() {
        CatalogScript script = new CatalogScript();
        script.session.onAppear("Whale", whale -> {});
        assertThatThrownBy(script.session::tickRate).hasMessageContaining("no seat");

        script.seat();

        assertThat(script.seated).isCompleted();
        assertThatThrownBy(() -> script.session.onAppear("Whale", whale -> {}))
                .hasMessageContaining("[player, Boat, Buoy]");
    }

    private static Catalog onlyPlayers() {
        return Harbour.empty()
                .archetype("player", null, List.of(), Map.of(), Map.of())
                .build();
    }
}
