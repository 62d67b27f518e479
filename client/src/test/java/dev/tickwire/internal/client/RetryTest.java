package dev.tickwire.internal.client;

import static dev.tickwire.client.Status.CLOSED;
import static dev.tickwire.client.Status.CONNECTED;
import static dev.tickwire.client.Status.CONNECTING;
import static dev.tickwire.client.Status.RECONNECTING;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tickwire.client.Outcome;
import dev.tickwire.client.Status;
import java.util.ArrayDeque;
import java.util.HashSet;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Whether, when and where a client tries again, which is the same on both wires. */
class RetryTest {
    private final RegattaScript script = new RegattaScript();
    private final Network network = script.network;

    @ParameterizedTest
    @ValueSource(ints = {1001, 1005, 1006, 1008, 1011, 1012, 1013, 3000, 4000, 4001, 4002})
    void someCodesAreFollowedByAnotherLink(int code) {
        script.seat();

        assertThat(network.drop(code, "")).isBetween(250L, 500L);
        script.seat();

        assertThat(script.statuses).containsExactly(CONNECTED, RECONNECTING, CONNECTED);
        assertThat(network.closes).as("a close that leaves the seat held").containsExactly(4001);
        assertThat(script.session.closed()).isNotDone();
    }

    @ParameterizedTest
    @CsvSource({
        "1000, CLOSED",
        "1002, CLOSED",
        "1007, CLOSED",
        "1009, CLOSED",
        "4003, CLOSED",
        "4050, CLOSED",
        "4100, CLOSED",
        "4900, CLOSED",
        "4901, OUT_OF_DATE",
        "4902, REPLACED",
        "4903, SEAT_LOST",
        "4999, CLOSED"
    })
    void theOthersAreFinal(int code, Status status) {
        script.seat().network.cut();
        CompletableFuture<Outcome> aim = script.session.send("aim");

        network.listener().end(code, "why");

        assertThat(script.statuses).containsExactly(CONNECTED, RECONNECTING, status);
        assertThat(script.statuses).filteredOn(Status::isFinal).containsExactly(script.session.status());
        assertThat(script.session.closed().getNow(null)).hasToString(code + ": why");
        assertThat(aim.getNow(null).status()).isEqualTo(Outcome.Status.LOST);
        assertThat(network.hasAlarms()).isFalse();
    }

    @Test
    void afterALostLinkTheWaitsStayShortUntilTheGraceIsOver() {
        script.seat();
        long lostAt = network.millis;

        for (long full = 500; full < 4000; full *= 2) assertThat(network.cut()).isBetween(full / 2, full);
        Set<Long> waits = new HashSet<>();
        while (network.millis < lostAt + 30_000) waits.add(network.cut());

        assertThat(waits).hasSizeGreaterThan(5).allMatch(wait -> wait >= 2000 && wait <= 4000);
        for (int i = 0; i < 100; i++) assertThat(network.cut()).isBetween(15_000L, 30_000L);
    }

    @Test
    void afterAServersOwnCloseTheWaitsDoubleUntilALinkBringsState() {
        assertThat(script.seat().network.drop(1001, "")).isBetween(250L, 500L);
        for (long full = 1000; full <= 16_000; full *= 2)
            assertThat(script.welcome().network.cut()).isBetween(full / 2, full);

        assertThat(script.seat().network.cut()).isBetween(250L, 500L);
    }

    @Test
    void aFirstConnectIsTriedFourTimesOverLostLinks() {
        for (int code : List.of(1006, 4001, 4002)) network.drop(code, "");
        assertThat(script.session.status()).isEqualTo(CONNECTING);

        network.listener().end(1006, "cut");

        assertThatThrownBy(script.seated::join).hasMessageEndingWith("/regatta?room=den (1006: cut)");
        assertThat(script.statuses).containsExactly(CLOSED);
    }

    @Test
    void aFirstConnectFailsAtOnceOnAFullServer() {
        network.listener().end(1013, "full");

        assertThatThrownBy(script.seated::join).hasMessageEndingWith("(1013: full)");
    }

    @Test
    void aLinkHasTenSecondsForItsFirstStateAndFiveForEachUpdate() {
        network.advance(9000);
        script.welcome().network.advance(999);
        assertThat(network.closes).isEmpty();
        network.advance(1);
        assertThat(network.closes).containsExactly(4001);

        network.awaitLink();
        script.seat().network.advance(2000);
        script.play(new Regatta(40, 0)).network.advance(4999);
        assertThat(script.session.status()).isEqualTo(CONNECTED);
        network.advance(1);

        assertThat(script.session.status()).isEqualTo(RECONNECTING);
        assertThat(network.closes).containsExactly(4001, 4001);
    }

    @Test
    void withReconnectOffNoSeatIsHeldAndADropIsFinal() {
        RegattaScript once = new RegattaScript(RegattaScript.URL, false, () -> "").seat();
        RegattaScript never = new RegattaScript(RegattaScript.URL, false, () -> "");

        for (RegattaScript each : List.of(once, never)) {
            each.network.listener().end(1006, "cut");

            assertThat(each.network.request().subprotocols()).containsExactly("tickwire");
            assertThat(each.session.status()).isEqualTo(CLOSED);
        }
    }

    @Test
    void closingWhileWaitingStopsTheRetries() {
        script.seat().network.listener().end(1006, "cut");

        script.session.close();

        assertThat(script.statuses).containsExactly(CONNECTED, RECONNECTING, CLOSED);
        assertThat(network.hasAlarms()).isFalse();
    }

    @Test
    void aFrameThatCantBeDecodedIsFinal() {
        script.seat().network.listener().receive(new byte[1]);

        assertThat(script.statuses).containsExactly(CONNECTED, Status.FAILED);
        assertThat(network.hasAlarms()).isFalse();
    }

    @Test
    void aMoveIsFollowedAtOnceButOnlyThreeTimesInARow() {
        assertThat(network.drop(4904, "https://b.test:8/games/")).isZero();
        assertThat(network.request()).hasToString("wss://b.test:8/games/regatta?room=den");
        script.seat();
        for (int hop = 0; hop < 3; hop++) network.drop(4904, "wss://c.test");
        assertThat(network.request()).hasToString("wss://c.test/regatta?instance=77");

        network.listener().end(4904, "wss://c.test");

        assertThat(script.session.closed().getNow(null).code()).isEqualTo(4904);
    }

    @Test
    void aReturnTriesTheSeatsNodeAndTheGivenUrlInTurnAndSoLearnsThatTheSeatIsGone() {
        network.drop(4904, "http://b.test");
        script.seat().network.cut();
        network.cut();
        network.drop(4904, "http://b.test");
        network.cut();
        network.cut();
        network.listener().end(4903, "its node is gone");

        assertThat(hosts()).containsExactly("game", "b", "b", "game", "b", "b", "game");
        assertThat(script.statuses).containsExactly(CONNECTED, RECONNECTING, Status.SEAT_LOST);
    }

    @Test
    void eachOutageBeginsAtTheNodeThatGaveTheLastWelcome() {
        script.seat().network.cut();
        network.cut();
        network.drop(4904, "http://b.test");
        script.seat().network.cut();

        assertThat(hosts()).containsExactly("game", "game", "game", "b", "b");
    }

    @Test
    void aFirstConnectThatIsSentToADeadNodeAsksAgainWhereToGo() {
        network.drop(4904, "http://dead.test");
        network.cut();
        network.drop(4904, "http://b.test");
        script.seat();

        assertThat(hosts()).containsExactly("game", "dead", "game", "b");
        assertThat(script.statuses).containsExactly(CONNECTED);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "https://", "file:///etc", "tcp://b.test:1", "https://b.test/?a=", "http://plain.test"})
    void aMoveToWhatIsNoNodeOrLacksTlsIsNotFollowed(String url) {
        RegattaScript secure = new RegattaScript("https://game.test/regatta", true, () -> "").seat();

        secure.network.listener().end(4904, url);

        assertThat(secure.session.status()).isEqualTo(CLOSED);
    }

    @Test
    void theTokenIsAskedForOnEachAttemptAndAFailureToGiveOneIsRetried() {
        Queue<Supplier<String>> answers = new ArrayDeque<>(List.of(
                () -> "one",
                () -> {
                    throw new IllegalStateException("thrown on purpose");
                },
                () -> null,
                () -> "two",
                () -> "s".repeat(4097)));
        RegattaScript guarded = new RegattaScript(
                        RegattaScript.URL, true, () -> answers.remove().get())
                .seat();

        guarded.network.cut();
        guarded.seat().network.listener().end(1006, "cut");
        guarded.network.advance(500);

        assertThat(guarded.network.links)
                .extracting(link -> link.request().subprotocols().get(1))
                .containsExactly("auth.b25l", "auth.dHdv");
        assertThat(guarded.session.closed().getNow(null))
                .hasToString("1009: The token has 4097 bytes, but this wire carries at most 4096.");
    }

    private List<String> hosts() {
        return network.links.stream()
                .map(link -> link.request().toString().replaceAll("ws://|\\.test.*", ""))
                .toList();
    }
}
