package dev.tickwire.internal.client;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tickwire.client.Fields;
import dev.tickwire.client.GameView;
import dev.tickwire.client.Outcome;
import dev.tickwire.client.Status;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

@SuppressWarnings("FutureReturnValueIgnored")
class PackedResumeTest {
    private final RegattaScript script = new RegattaScript();
    private final Network network = script.network;
    private final Session session = script.session;

    @Test
    void oneSecretJoinsUntilTheFirstWelcomeAndResumesFromThenOn() {
        String first = network.request().subprotocols().get(1);
        assertThat(first).matches("join\\.[\\w-]{22}\\.[\\w-]{1,22}\\.0");
        String names = first.substring("join".length(), first.length() - 1);

        network.cut();
        script.welcome().network.cut();
        network.cut();

        assertThat(network.links)
                .extracting(
                        link -> link.request().query() + " " + link.request().subprotocols())
                .containsExactly(
                        "?room=den [tickwire, join" + names + "0]",
                        "?room=den [tickwire, join" + names + "1]",
                        "?instance=77 [tickwire, resume" + names + "2]",
                        "?instance=77 [tickwire, resume" + names + "3]");
        script.welcome().play(resumed(0, -50));
        assertThat(script.seated).isCompleted();
        assertThat(session.latest().tick()).isEqualTo(51);
    }

    @Test
    void nothingGoesBeforeTheFirstStateAndThenAllThatItsAckLeavesOut() {
        script.seat();
        List<CompletableFuture<Outcome>> outcomes = row(0, 5);
        network.cut();
        script.sent.clear();

        outcomes.addAll(row(5, 7));
        script.welcome().play(new Regatta(255, 0));
        assertThat(script.sent).isEmpty();
        script.play(resumed(3, -9));

        assertThat(script.sent).isEqualTo(strokes(3, 7));
        assertThat(outcomes).filteredOn(CompletableFuture::isDone).isEqualTo(outcomes.subList(0, 3));
    }

    @Test
    void aCutDuringTheResendPastTheWrapOfTheAckLosesAndRepeatsNothing() {
        script.seat();
        List<CompletableFuture<Outcome>> outcomes = row(0, 700);
        script.play(new Regatta(1, 200));

        for (int consumed : List.of(300, 300, 555, 699)) {
            network.cut();
            script.sent.clear();
            script.welcome().play(resumed(consumed, -9));

            assertThat(script.sent).isEqualTo(strokes(consumed, Math.min(700, consumed + 255)));
            assertThat(outcomes).filteredOn(CompletableFuture::isDone).isEqualTo(outcomes.subList(0, consumed));
        }
    }

    @Test
    void aRefusalOutlivesTheDropAndAnOldOneIsNotTakenForALaterCommands() {
        script.seat();
        List<CompletableFuture<Outcome>> outcomes = row(0, 259);
        script.play(new Regatta(1, 254)).network.cut();

        script.welcome()
                .play(resumed(257, -9, Map.of("ago", 254, "reason", "old"), Map.of("ago", 1, "reason", "crab")));
        script.play(new Regatta(1, 259));

        assertThat(outcomes.subList(254, 259))
                .extracting(outcome -> outcome.getNow(null).toString())
                .containsExactly("APPLIED", "REFUSED: crab", "APPLIED", "APPLIED", "APPLIED");
    }

    @Test
    void anOldLinkThatStillDeliversChangesNothing() {
        script.seat();
        Link.Listener old = network.listener();
        CompletableFuture<Outcome> stroke = row(0, 1).get(0);
        network.awaitLink();
        script.welcome().play(resumed(0, -100));

        old.receive(new Regatta(9, 1).bytes());
        old.end(4902, "replaced");

        assertThat(session.status()).isEqualTo(Status.CONNECTED);
        assertThat(session.latest().tick()).isEqualTo(101);
        assertThat(stroke).isNotDone();
    }

    @Test
    void theOwnPlayerStaysAndEveryOtherObjectIsGoneAndAppearsAnew() {
        GameView before =
                script.welcome().play(new Regatta(1, 0).me(3).boat(0)).session.latest();
        List<String> calls = new ArrayList<>();
        for (String type : List.of("player", "Boat")) {
            session.onAppear(type, object -> calls.add("appear " + type));
            session.onGone(type, object -> calls.add("gone " + type));
        }
        calls.clear();
        network.cut();
        script.welcome().network.cut();
        assertThat(session.latest()).isSameAs(before);

        script.welcome().play(resumed(0, -9).boat(-9));

        assertThat(calls).containsExactly("gone Boat", "appear Boat");
        assertThat(session.latest().me().key()).isEqualTo(before.me().key());
        assertThat(session.latest().me().getInt("x")).isEqualTo(7);
        assertThat(session.latest().entities("Boat").get(0).key())
                .isNotEqualTo(before.entities("Boat").get(0).key());
    }

    @Test
    void oneClockRunsThroughStateEventsAndCommandsSentAgain() {
        List<Integer> laps = new ArrayList<>();
        session.on(
                "Laps",
                event -> laps.add(event.getList("laps", Fields.class).get(0).getInt("at")));
        script.seat();
        Map<String, Object> reused = new HashMap<>(Map.of("renderTick", 1, "renderPart", 9));
        session.send("aim", reused);
        reused.clear();
        network.cut();

        script.welcome().play(resumed(0, -40).boat(-39).with("Laps", Map.of("laps", List.of(Map.of("at", -2)))));
        session.send("aim");

        assertThat(session.latest().tick()).isEqualTo(41);
        assertThat(session.latest().entities("Boat"))
                .hasToString("[Boat{east=19.0, row=112, since=1, vx=5.0, vy=6.0}]");
        assertThat(laps).containsExactly(38);
        assertThat(script.sent).extracting(params -> params.get("renderTick")).containsExactly(1, -39, 1);
    }

    @Test
    void theClockDoesNotGoBackIfTheServerSaysNothingOfIt() {
        script.seat().play(new Regatta(30, 0)).network.cut();

        assertThat(script.seat().session.latest().tick()).isEqualTo(32);
    }

    private static Regatta resumed(int ack, int clockZero, Object... refusals) {
        return new Regatta(1, ack)
                .me(7)
                .with("SeatResumed", Map.of("clockZero", clockZero, "refusals", List.of(refusals)));
    }

    private List<CompletableFuture<Outcome>> row(int from, int to) {
        return new ArrayList<>(strokes(from, to).stream()
                .map(params -> session.send("row", params))
                .toList());
    }

    private static List<Map<String, Integer>> strokes(int from, int to) {
        return IntStream.range(from, to)
                .mapToObj(stroke -> Map.of("stroke", stroke))
                .toList();
    }
}
