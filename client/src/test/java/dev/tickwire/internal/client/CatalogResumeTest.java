package dev.tickwire.internal.client;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tickwire.client.GameView;
import dev.tickwire.client.Outcome;
import dev.tickwire.client.Status;
import dev.tickwire.internal.wire.catalog.ByteWriter;
import dev.tickwire.internal.wire.catalog.Catalog;
import dev.tickwire.internal.wire.catalog.CatalogWriter;
import dev.tickwire.internal.wire.catalog.Message;
import dev.tickwire.internal.wire.catalog.Tick;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class CatalogResumeTest {
    private final CatalogScript script = new CatalogScript();
    private final Network network = script.network;
    private final Session session = script.session;

    @Test
    void theClientsOwnTokenJoinsAndTheServersNewestResumes() {
        Message.Hello first = script.hello();
        network.cut();
        assertThat(script.hello().resumeToken()).isEqualTo(first.resumeToken()).isNotEqualTo(token(0));
        assertThat(script.hello().caps()).isEqualTo(Message.CAP_JOIN | Message.CAP_STATS);

        welcome(1).network.cut();
        assertThat(script.hello().resumeToken()).isEqualTo(token(1));
        assertThat(script.hello().caps()).isEqualTo(Message.CAP_STATS);
        assertThat(script.hello().knownCatalogHash()).isEqualTo(Harbour.HASH);
        welcome(2).play(reset(150, 0)).network.cut();
        network.cut();

        assertThat(script.hello().resumeToken()).isEqualTo(token(2));
        assertThat(network.request().query()).isEqualTo("?instance=77");
        assertThat(session.latest().tick()).as("ticks since the first WELCOME").isEqualTo(150);
    }

    @Test
    void pongsAloneDoNotKeepAHungGameLookingAlive() {
        seat();
        for (int second = 0; second < 5; second++) {
            assertThat(session.status()).isEqualTo(Status.CONNECTED);
            script.receive(new Message.Pong(0, 0, 0).toBytes());
            network.advance(1000);
        }
        assertThat(session.status()).isEqualTo(Status.RECONNECTING);
    }

    @Test
    void onlyAPingGoesBeforeTheResetAndThenTheRestWithTheirOldSeqs() {
        seat();
        List<CompletableFuture<Outcome>> outcomes = rings(700);
        script.play(new Harbour(1, 0).self(200, 10));

        int link = 2;
        for (int consumed : List.of(300, 300, 555, 699)) {
            network.cut();
            script.sent.clear();
            assertThat(welcome(link++).sent)
                    .as("a ping that claims no tick of the old link's")
                    .containsExactly(new Message.Ping(network.millis, 0));
            script.sent.clear();
            script.play(reset(100L * link, consumed));

            assertThat(seqs())
                    .isEqualTo(IntStream.rangeClosed(consumed + 1, Math.min(700, consumed + 255))
                            .boxed()
                            .toList());
            assertThat(outcomes).filteredOn(CompletableFuture::isDone).isEqualTo(outcomes.subList(0, consumed));
        }
    }

    @Test
    void aRefusalOutlivesTheDropUnlessItsCommandWasNeverConsumed() {
        seat();
        List<CompletableFuture<Outcome>> outcomes = rings(4);
        script.play(new Harbour(1, 0).with(frame -> {
            frame.writer.ack(3, Tick.Ack.FORBIDDEN);
            frame.writer.ack(4, Tick.Ack.RATE_LIMITED);
        }));
        network.cut();

        welcome(2).play(reset(120, 3).with(frame -> missed(frame, 1, "too loud")));
        script.play(new Harbour(121, 0).self(4, 10));

        assertThat(outcomes)
                .extracting(outcome -> outcome.getNow(null).code() + " " + outcome.getNow(null))
                .containsExactly(
                        "0 APPLIED",
                        "200 REFUSED: too loud",
                        "4 REFUSED: this player may not send that command",
                        "0 APPLIED");
    }

    @Test
    void theOwnPlayerStaysAndEveryOtherObjectIsGoneAndAppearsAnew() {
        GameView before =
                seat().play(new Harbour(1, 0).enter("Buoy", 5)).session.latest();
        List<String> calls = new ArrayList<>();
        for (String type : List.of("player", "Buoy")) {
            session.onAppear(type, object -> calls.add("appear " + type));
            session.onGone(type, object -> calls.add("gone " + type));
        }
        calls.clear();
        network.cut();

        GameView after = welcome(2).play(reset(120, 0).enter("Buoy", 5)).session.latest();

        assertThat(calls).containsExactly("gone Buoy", "appear Buoy");
        assertThat(after.me().key()).isEqualTo(before.me().key());
        assertThat(after.extras().anomalies()).isZero();
        assertThat(after.extras().tickPeriod()).isEqualTo(Duration.ofMillis(52));
    }

    @Test
    void aSilentLinkIsLeftWithAByeThatHoldsTheSeatAndAKickWithNone() {
        seat().network.advance(5000);
        assertThat(script.sent).endsWith(new Message.Bye(4001));
        network.awaitLink();
        script.sent.clear();

        script.receive(new Message.Kick(1013, "full").toBytes()).network.awaitLink();
        network.awaitLink();

        assertThat(script.sent)
                .as("what a server that has not answered is sent")
                .isEmpty();
        assertThat(network.closes).containsExactly(4001, 4001, 4001);
    }

    @Test
    void aServerThatGivesNoTokenIsNotGoneBackTo() {
        script.seat().network.listener().end(1006, "cut");

        assertThat(script.closing()).isEqualTo("1006: cut");
    }

    @Test
    void withReconnectOffThereIsNoToken() {
        Message.Hello hello = new CatalogScript(new CatalogCache(), Map.of(), false).hello();

        assertThat(hello.resumeToken()).containsOnly(0);
        assertThat(hello.caps()).isEqualTo(Message.CAP_STATS);
    }

    @Test
    void aReturnWithNoResetFails() {
        seat().network.cut();

        welcome(2).play(new Harbour(120, 0));

        assertThat(session.status()).isEqualTo(Status.FAILED);
        assertThat(script.closing()).endsWith("the first frame after a return is no RESET");
    }

    @Test
    void aReturnToAnotherCatalogIsOutOfDate() {
        seat().network.cut();

        script.receive(Harbour.welcome(CatalogWriter.write(Harbour.CATALOG), 5, 0));

        assertThat(session.status()).isEqualTo(Status.OUT_OF_DATE);
    }

    private CatalogScript seat() {
        return welcome(1).play(new Harbour(0, 0).seat());
    }

    /** Each link has a token of its own, a later tick and a longer period. */
    private CatalogScript welcome(int link) {
        byte[] catalog = link == 1 ? CatalogWriter.write(Harbour.CATALOG) : new byte[0];
        long tick = Harbour.SEATED_TICK + 100L * (link - 1);
        return script.receive(
                new Message.Welcome(0, 0, link, token(link), tick, 50_000 + 1000L * link, Harbour.HASH, catalog)
                        .toBytes());
    }

    private static Harbour reset(long tick, int lastSeq) {
        return new Harbour(tick, Tick.RESET)
                .instance()
                .enter("player", Harbour.OWN_NET_ID)
                .self(lastSeq, 10);
    }

    private static void missed(Harbour frame, int ago, String reason) {
        ByteWriter list = new ByteWriter();
        list.varu(1);
        Harbour.MISSED.write(list, Map.of("item.ago", ago, "item.code", 200, "item.reason", reason));
        Catalog.EventType resumed = Harbour.CATALOG.events().get(2);
        frame.writer.event(resumed);
        resumed.section().write(frame.out, Map.of("clockZero", Harbour.SEATED_TICK, "refusals", list.toBytes()));
    }

    private static byte[] token(int fill) {
        byte[] token = new byte[Message.RESUME_TOKEN_BYTES];
        Arrays.fill(token, (byte) fill);
        return token;
    }

    private List<CompletableFuture<Outcome>> rings(int count) {
        return Stream.generate(() -> session.send("ring")).limit(count).toList();
    }

    private List<Integer> seqs() {
        return script.sent.stream()
                .map(message -> ((Message.Commands) message).commands().get(0).seq())
                .toList();
    }
}
