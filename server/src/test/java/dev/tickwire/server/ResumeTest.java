package dev.tickwire.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tickwire.internal.wire.catalog.Tick;
import java.nio.ByteBuffer;
import java.time.Duration;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Held seats, on real sockets. The engine's own tests go through the orders in which attempts can come. */
@Tag("sockets")
class ResumeTest extends ServerFixture {
    private void startHolding() {
        start(lobby().grace(Duration.ofMinutes(1)).seats(1).roomsOnDemand());
    }

    @Test
    void aBrokenLinkIsResumedInAFullPrivateRoomByItsId() throws Exception {
        startHolding();
        Visitor first =
                offerSecret("/lobby?room=den", "join." + SECRET + ".c.0").seated();
        assertThat(first.socket.getSubprotocol()).isEqualTo("tickwire");
        assertPlaysOn(first);
        first.close();

        Visitor second = offerSecret("/lobby?instance=" + first.instanceId, "resume." + SECRET + ".c.1")
                .seated();
        assertThat(nextLog()).isEqualTo("Ada is back with 1");
        assertThat(second.mirror.ack()).isEqualTo(1);
        assertThat(second.shared("room")).isEqualTo("den");
        assertPlaysOn(second);

        second.leave();
        assertThat(nextLog()).isEqualTo("Ada LEFT with 2");
        assertThat(offerSecret("/lobby?instance=" + first.instanceId, "resume." + SECRET + ".c.2")
                        .closing()
                        .code())
                .isEqualTo(4903);
    }

    @Test
    void aPageThatGoesAwayKeepsItsSeatForTheNextToClaim() throws Exception {
        startHolding();
        RawClient page = raw().upgrade("/lobby", "Sec-WebSocket-Protocol: tickwire, join." + SECRET + ".old.0");
        page.send(RawClient.binary(hello("Ada")));
        long instanceId = messages.readWelcome(page.next(RawClient.BINARY));
        page.send(RawClient.binary(add(5)), RawClient.closeFrame(1001)).next(RawClient.CLOSE);

        Visitor reloaded = offerSecret("/lobby?instance=" + instanceId, "claim." + SECRET + ".new.0")
                .seated();
        assertThat(nextLog()).isEqualTo("Ada is back with 5");
        assertThat(reloaded.mirror.ack()).isZero();
    }

    @ParameterizedTest
    @CsvSource({
        "resume..c.1, 4903",
        "claim..c.1, 4903",
        "resume., 4903",
        "join..c.0, 4003",
        "join.short.c.0, 4003",
        "resume.BBBBBBBBBBBBBBBBBBBBBB.c.1, 4903",
        "claim.BBBBBBBBBBBBBBBBBBBBBB.d.0, 4903",
        "resume.AAAAAAAAAAAAAAAAAAAA-_..1, 4903",
        "resume.AAAAAAAAAAAAAAAAAAAA-_.c.-1, 4903",
        "resume.AAAAAAAAAAAAAAAAAAAA-_.c.99999999999999999999, 4903",
        "resume.AAAAAAAAAAAAAAAAAAAA-_.d.1, 4902"
    })
    void anEmptyMalformedOrForeignSecretGetsNoSeat(String subprotocol, int code) throws Exception {
        startHolding();
        Visitor ada = offerSecret("/lobby", "join." + SECRET + ".c.0").seated();
        RawClient stranger =
                raw().upgrade("/lobby?instance=" + ada.instanceId, "Sec-WebSocket-Protocol: tickwire, " + subprotocol);

        RawClient.Frame answer = stranger.send(RawClient.binary(hello("Eve"))).next();
        assertThat(answer.opcode()).isEqualTo(RawClient.CLOSE);
        assertThat((int) ByteBuffer.wrap(answer.payload()).getChar()).isEqualTo(code);
        assertThat(new String(answer.payload(), UTF_8)).doesNotContain("AAAA", "BBBB");
        assertPlaysOn(ada);
    }

    @ParameterizedTest
    @EnumSource
    void aCatalogTokenTakesOverOnEitherTransportAndAByeEndsIt(Via via) throws Exception {
        startHolding();
        SpecBytes.Hello hello = new SpecBytes.Hello("Cat");
        CatalogVisitor first = open(Via.WEBSOCKET).send(hello.bytes());
        first.expect(CatalogVisitor.WELCOME).get(13, hello.resumeToken);
        first.send(SpecBytes.commands(SpecBytes.add(1, 7)))
                .until(() -> first.mirror.self() != null)
                .untilConsumed(1);

        CatalogVisitor second = open(via).send(hello.bytes());
        second.expect(CatalogVisitor.WELCOME).get(13, hello.resumeToken);
        assertThat(second.expect(CatalogVisitor.TICK).get(5) & Tick.RESET).isNotZero();
        assertThat(second.mirror.self().lastSeq()).isEqualTo(1);
        assertThat(first.kicked().code()).isEqualTo(4902);
        assertThat(nextLog()).isEqualTo("Cat is back with 7");

        second.send(SpecBytes.bye(1000));
        assertThat(nextLog()).isEqualTo("Cat LEFT with 7");
        assertThat(open(via).send(hello.bytes()).turnedAway().code()).isEqualTo(4903);
    }
}
