package dev.tickwire.internal.client;

import static dev.tickwire.internal.client.Destination.ANYWHERE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.tickwire.client.Client;
import dev.tickwire.client.GameObject;
import dev.tickwire.client.GameView;
import dev.tickwire.internal.wire.catalog.CatalogWriter;
import dev.tickwire.internal.wire.catalog.Message;
import dev.tickwire.internal.wire.catalog.Tick;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

class DestinationTest {
    @Test
    void aPackedClientAsksToCreateOnlyUntilItsWelcome() {
        RegattaScript script = new RegattaScript(ANYWHERE.inNewRoom());
        script.network.cut();
        script.welcome().network.cut();

        assertThat(queries(script.network)).containsExactly("?create", "?create", "?instance=77");
    }

    @Test
    void aCatalogClientStopsAskingToCreateEvenBeforeItKnowsItsInstance() {
        CatalogScript script = new CatalogScript(ANYWHERE.inNewRoom());
        script.network.cut();
        script.receive(welcomeWithToken()).network.cut();
        script.receive(welcomeWithToken())
                .play(new Harbour(1, Tick.RESET).seat())
                .network
                .cut();

        assertThat(queries(script.network)).containsExactly("?create", "?create", "", "?instance=77");
    }

    @Test
    void spectatingGoesBesideARoomOrAnInstanceOrAlone() {
        assertThat(ANYWHERE.asSpectator().query()).isEqualTo("?spectate");
        assertThat(ANYWHERE.asSpectator().inInstance(7).query()).isEqualTo("?instance=7&spectate");
        assertThat(ANYWHERE.inRoom("a b&create").asSpectator().query()).isEqualTo("?room=a%20b%26create&spectate");
    }

    @Test
    void aPackedSpectatorIsNoPlayerAndNeverAppears() {
        RegattaScript script = new RegattaScript(ANYWHERE.asSpectator());
        List<GameObject> appeared = new ArrayList<>();
        script.session.onAppear("player", appeared::add);
        script.welcome().play(new Regatta(1, 0).me(7).me(8)).network.cut();

        GameView latest = script.session.latest();
        assertThat(latest.me().getInt("x")).isEqualTo(7);
        assertThat(latest.players()).extracting(each -> each.getInt("x")).containsExactly(8);
        assertThat(appeared).isEqualTo(latest.players());
        assertThat(queries(script.network)).containsExactly("?spectate", "?instance=77");
    }

    @Test
    void aCatalogSpectatorIsNoPlayerAndNeverAppears() {
        CatalogScript script = new CatalogScript(ANYWHERE.asSpectator());
        List<GameObject> appeared = new ArrayList<>();
        script.session.onAppear("player", appeared::add);
        script.seat().play(new Harbour(1, 0).enter("player", 9));

        GameView latest = script.session.latest();
        assertThat(latest.me().getInt("coins")).isEqualTo(10);
        assertThat(latest.players()).extracting(each -> each.getInt("id")).containsExactly(9);
        assertThat(appeared).isEqualTo(latest.players());
    }

    @Test
    void whatNoServerCouldGrantFailsAtBuild() {
        assertThatIllegalStateException()
                .isThrownBy(Client.builder(RegattaScript.URL).createRoom().spectate()::build)
                .withMessageContaining("A spectator can't create a room");
        assertThatIllegalStateException()
                .isThrownBy(Client.builder("tcp://game.test:7778").spectate()::build)
                .withMessageContaining("or to spectate");
    }

    private static byte[] welcomeWithToken() {
        byte[] token = new byte[Message.RESUME_TOKEN_BYTES];
        Arrays.fill(token, (byte) 1);
        byte[] catalog = CatalogWriter.write(Harbour.CATALOG);
        return new Message.Welcome(0, 0, 1, token, Harbour.SEATED_TICK, 50_000, Harbour.HASH, catalog).toBytes();
    }

    private static List<String> queries(Network network) {
        return network.links.stream().map(link -> link.request().query()).toList();
    }
}
