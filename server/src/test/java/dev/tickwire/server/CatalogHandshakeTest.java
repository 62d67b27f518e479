package dev.tickwire.server;

import static dev.tickwire.server.CatalogVisitor.PONG;
import static dev.tickwire.server.CatalogVisitor.WELCOME;
import static dev.tickwire.server.RawClient.concat;
import static dev.tickwire.server.SpecBytes.bye;
import static dev.tickwire.server.SpecBytes.commands;
import static dev.tickwire.server.SpecBytes.hex;
import static dev.tickwire.server.SpecBytes.ping;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tickwire.Identity;
import dev.tickwire.Refusal;
import dev.tickwire.server.SpecBytes.Hello;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

@Tag("sockets")
@ParameterizedClass
@EnumSource(Via.class)
class CatalogHandshakeTest extends ServerFixture {
    @Parameter
    Via via;

    private CatalogVisitor say(Consumer<Hello> change) throws IOException {
        Hello hello = new Hello("Ada");
        change.accept(hello);
        return open(via).send(hello.bytes());
    }

    private static byte[] rest(ByteBuffer in) {
        byte[] rest = new byte[in.remaining()];
        in.get(rest);
        return rest;
    }

    private static long fnv1a(byte[] bytes) {
        long hash = 0xCBF29CE484222325L;
        for (byte each : bytes) hash = (hash ^ (each & 0xff)) * 0x100000001B3L;
        return hash;
    }

    @Test
    void welcomeCarriesTheCatalogThatIsServed() throws Exception {
        start(lobby());
        byte[] json = get("/lobby/catalog.json").body().getBytes(UTF_8);
        ByteBuffer welcome = say(hello -> hello.minor = 7).expect(WELCOME);

        assertThat(rest(welcome)).as("major, the lesser minor, and no caps").startsWith(hex("02 00 00 00 00 00 00 00"));
        assertThat(Arrays.copyOf(rest(welcome.position(13)), 16))
                .as("resumeToken")
                .isNotEqualTo(new byte[16]);
        assertThat(welcome.getInt(33)).as("tickPeriodUs").isEqualTo(20_000);
        assertThat(welcome.getLong(37)).isEqualTo(fnv1a(json));
        assertThat(rest(welcome.position(45))).isEqualTo(concat(SpecBytes.varu(json.length), json));
    }

    @Test
    void theCatalogIsLeftOutOnlyForAClientThatHasIt() throws Exception {
        start(lobby());
        long hash = fnv1a(get("/lobby/catalog.json").body().getBytes(UTF_8));

        ByteBuffer brief = say(hello -> hello.knownHash = hash).expect(WELCOME);
        assertThat(brief.getLong(37)).isEqualTo(hash);
        assertThat(rest(brief.position(45))).containsExactly(0);
        assertThat(say(hello -> hello.knownHash = hash + 1).expect(WELCOME).limit())
                .isGreaterThan(500);
    }

    @Test
    void capabilitiesAreThoseAskedForThatCanBeGranted() throws Exception {
        start(lobby().admission(applicant -> CompletableFuture.completedFuture(
                applicant.token().equals("staff") ? Identity.anonymous().withDebug() : Identity.anonymous())));
        for (int[] staffAskedGranted : new int[][] {{0, -1, 1}, {0, 2, 0}, {1, -1, 3}, {1, 2, 2}, {1, 0, 0}}) {
            CatalogVisitor ada = say(hello -> {
                hello.token = staffAskedGranted[0] == 1 ? "staff" : "";
                hello.caps = staffAskedGranted[1];
            });
            assertThat(ada.expect(WELCOME).getInt(5)).isEqualTo(staffAskedGranted[2]);
        }
    }

    @Test
    void thePayloadIsTheJoinRecord() throws Exception {
        start(lobby());
        assertThat(join("Ada", via).mine("name")).isEqualTo("Ada");
        assertThat(say(hello -> hello.payload = "").seated().mine("name")).isEqualTo("");
        say(hello -> hello.payload = "Ada").turnedAway().is(4100, "");
        say(hello -> hello.payload = "{\"name\":7}").turnedAway().is(4100, "name");
    }

    @Test
    void aFirstMessageThatIsNoWholeHelloIsRefused() throws Exception {
        start(lobby());
        byte[] hello = new Hello("Eve").bytes();
        for (byte[] other : List.of(ping(1, 0), bye(1000), commands(SpecBytes.add(1, 1)), hex("82"), hex("01"))) {
            open(via).send(other).turnedAway().is(1002, "where HELLO must");
        }
        for (int length : new int[] {1, hello.length - 1, hello.length + 1, 16_384}) {
            open(via).send(Arrays.copyOf(hello, length)).turnedAway().is(1007, "HELLO");
        }
        say(tooLong -> tooLong.kind = "k".repeat(33)).turnedAway().is(1007, "HELLO");
        say(tooLong -> tooLong.token = "t".repeat(8193)).turnedAway().is(1007, "HELLO");
        say(tooLong -> tooLong.payload = " ".repeat(255) + "{}").turnedAway().is(1007, "HELLO");
        say(longest -> longest.token = "t".repeat(8192)).expect(WELCOME);
    }

    @Test
    void theChecksComeInTheProtocolsOrder() throws Exception {
        start(lobby().kinds("player", "observer").seats(1).maxInstances(1).admission(applicant -> {
            if (applicant.token().isEmpty()) throw new Refusal(4321, "no token");
            return CompletableFuture.completedFuture(Identity.anonymous());
        }));
        Hello eve = new Hello("Eve");
        eve.major = 3;
        eve.kind = "referee";
        eve.payload = "[]";
        say(ada -> {
                    ada.kind = "player";
                    ada.token = "t";
                })
                .seated();

        open(via).send(concat(eve.bytes(), hex("00"))).turnedAway().is(1007, "HELLO");
        open(via).send(eve.bytes()).isClosedWithoutKick(1002);
        eve.major = 2;
        open(via).send(eve.bytes()).turnedAway().is(4003, "observer, player");
        eve.kind = "";
        open(via).send(eve.bytes()).turnedAway().is(4003, "observer, player");
        eve.kind = "observer";
        open(via).send(eve.bytes()).turnedAway().is(4100, "");
        eve.payload = "";
        open(via).send(eve.bytes()).turnedAway().is(4321, "no token");
        eve.token = "t";
        open(via).send(eve.bytes()).turnedAway().is(1013, "full");
    }

    @Test
    void aGameWithNoKindsTakesNone() throws Exception {
        start(lobby());
        say(hello -> hello.kind = "player").turnedAway().is(4003, "leave HELLO's kind empty");
    }

    @Test
    void messagesRightBehindHelloAreAnsweredAfterWelcome() throws Exception {
        start(lobby());
        CatalogVisitor ada = open(via).send(new Hello("Ada").bytes(), ping(77, 0), commands(SpecBytes.add(1, 5)));
        int welcomeTick = ada.expect(WELCOME).getInt(29);
        ByteBuffer pong = ada.await(PONG);
        assertThat(pong.getInt()).isEqualTo(77);
        assertThat(pong.getInt()).isGreaterThanOrEqualTo(welcomeTick);
        ada.until(() -> ada.mirror.self() != null).untilConsumed(1);
        assertThat(ada.mine("total")).isEqualTo(5L);
    }
}
