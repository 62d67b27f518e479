package dev.tickwire.internal.client;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tickwire.client.JoinException;
import dev.tickwire.client.Outcome;
import dev.tickwire.client.Subscription;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

@SuppressWarnings("FutureReturnValueIgnored")
class SessionTest {
    private final List<String> calls = new ArrayList<>();

    @ParameterizedTest
    @ValueSource(strings = {"ships", "tiny", "additions"})
    void helloAndCommandsAreTheVectorsBytes(String game) {
        Script script = new Script(game).welcome().play(0);
        List<String> expected =
                new ArrayList<>(List.of(script.vector.at("/hello/hex").stringValue()));

        for (JsonNode command : script.vector.get("commands")) {
            script.session.send(command.get("name").stringValue(), Script.plain(command.get("params")));
            expected.add(command.get("hex").stringValue());
        }

        assertThat(script.sent).isEqualTo(expected);
        assertThat(script.session.instanceId())
                .isEqualTo(script.vector.at("/welcome/instance").longValue());
    }

    @Test
    void theSeatIsTakenWithTheFirstStateAndOnlyOnce() {
        Script script = new Script("tiny").welcome().receive("ff000000");
        assertThat(script.seated).isNotDone();
        assertThatThrownBy(script.session::latest).hasMessageContaining("no seat");
        assertThatThrownBy(() -> script.session.send("flip")).hasMessageContaining("no seat");

        script.play(0);

        assertThat(script.seated).isCompleted();
        assertThat(script.session.latest().tick()).isEqualTo(510);
        assertThat(script.session.bytesReceived()).isEqualTo(8 + 4 + 5);
        assertThatThrownBy(() -> script.session.connect(Map.of())).hasMessageContaining("connects once");
    }

    @Test
    void aCloseBeforeTheFirstStateFailsTheConnect() {
        Script script = new Script("tiny").welcome();

        script.network.listener().end(4003, "banned");

        assertThatThrownBy(script.seated::join)
                .cause()
                .isInstanceOf(JoinException.class)
                .hasMessage("Could not join ws://game.test/tiny (4003: banned)");
    }

    @Test
    void commandsPast255WaitForTheAckAcrossItsWrap() {
        Script script = new Script("tiny").welcome().play(0);
        script.sent.clear();

        List<CompletableFuture<Outcome>> outcomes = flips(script, 600);
        assertThat(script.sent).hasSize(255);
        script.receive("03c80000"); // 200
        assertThat(script.sent).hasSize(455);
        assertThat(outcomes.get(199)).isCompletedWithValueMatching(Outcome::ok);
        assertThat(outcomes.get(200)).isNotDone();
        script.receive("03c70000"); // 455 mod 256
        assertThat(script.sent).hasSize(600);
        assertThat(outcomes.get(454)).isCompletedWithValueMatching(Outcome::ok);
        assertThat(outcomes.get(455)).isNotDone();
    }

    @Test
    void aFloodIsRefusedAndWhatWaitsIsLostWithTheConnection() {
        Script script = new Script("tiny").welcome().play(0);
        List<CompletableFuture<Outcome>> outcomes = flips(script, 255 + CommandQueue.MAX_WAITING);
        assertThat(script.session.send("flip").getNow(null).status()).isEqualTo(Outcome.Status.REFUSED);

        script.network.listener().end(4100, "banned");

        outcomes.add(script.session.send("flip"));
        assertThat(outcomes)
                .extracting(outcome -> outcome.getNow(null).toString())
                .containsOnly("LOST: the connection closed (4100: banned)");
    }

    @Test
    void aWrongNameOrParamThrowsAndSendsNothing() {
        Script script = new Script("ships").welcome().play(0);

        assertThatThrownBy(() -> script.session.send("fly")).hasMessageContaining("[fire, say, steer]");
        assertThatThrownBy(() -> script.session.send("steer")).hasMessageContaining("steer.turn is missing");
        assertThatThrownBy(() -> script.session.on("Bullet", event -> {})).hasMessageContaining("no event type Bullet");
        assertThatThrownBy(() -> script.session.onGone("Rock", rock -> {}))
                .hasMessageContaining("[player, Bullet, Crate]");
        assertThat(script.sent).hasSize(1);
    }

    @Test
    void listenersHearOfGoneThenEventsThenTheUpdateAndLastOfTheClose() {
        Script script = new Script("additions").welcome().play(0, 1, 2, 3);
        script.session.onClose(closing -> calls.add("close " + closing.code()));
        script.session.onUpdate(view -> calls.add("update " + view.tick()));
        script.session.on("Hit", hit -> calls.add("hit " + hit.getInt("damage")));
        script.session.onGone("player", player -> calls.add("gone " + player.getInt("id")));

        script.play(4, 5).session.close();
        script.session.close();
        script.session.onClose(closing -> calls.add("late"));

        assertThat(calls)
                .containsExactly("gone 5", "gone 127", "hit 95", "update 18", "update 21", "close 1000", "late");
        assertThat(script.network.closes).containsExactly(1000);
    }

    @Test
    void eachObjectAppearsOnceToAListenerUntilItUnsubscribes() {
        Queue<Runnable> renderThread = new ArrayDeque<>();
        Script script = new Script("additions", renderThread::add).welcome().play(0);
        Subscription subscription = script.session.onAppear("player", player -> calls.add("id " + player.getInt("id")));
        script.play(1);
        assertThat(calls).isEmpty();

        renderThread.remove().run();
        script.play(2, 3);
        subscription.unsubscribe();
        renderThread.remove().run();

        assertThat(calls).containsExactly("id 0", "id 5", "id 127");
    }

    @Test
    void aListenerThatThrowsHarmsNoOther() {
        Script script = new Script("tiny").welcome();
        script.session.onUpdate(view -> {
            throw new AssertionError("thrown on purpose");
        });
        script.session.onUpdate(view -> calls.add("update " + view.tick()));

        script.play(0, 1);

        assertThat(calls).containsExactly("update 255", "update 258");
    }

    @Test
    void listenersThatNeverRunEndTheSession() {
        Script script = new Script("tiny", task -> {}).welcome().play(0);
        script.session.onUpdate(view -> {});

        for (int i = 0; i < Session.MAX_UPDATES_BEHIND; i++) script.receive("03000000");
        assertThat(script.session.closed()).isNotDone();
        script.receive("03000000");

        assertThat(script.session.closed().getNow(null).reason()).contains("listeners are over 4096 updates behind");
    }

    @Test
    void aFrameThatIsCutShortClosesTheLinkAndLeavesTheLastWholeState() {
        Script script = new Script("ships").welcome().play(0, 1);
        String next = script.vector.at("/updates/2/hex").stringValue();

        script.receive(next.substring(0, next.length() - 4)).play(2);

        assertThat(script.network.closes).containsExactly(1007);
        assertThat(script.session.closed().getNow(null).reason()).contains("can't be decoded: x: cut short");
        assertThat(script.session.latest().me().getInt("fuel")).isEqualTo(405);
    }

    private static List<CompletableFuture<Outcome>> flips(Script script, int count) {
        return new ArrayList<>(
                Stream.generate(() -> script.session.send("flip")).limit(count).toList());
    }
}
