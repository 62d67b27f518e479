package dev.tickwire.server;

import static dev.tickwire.server.RawClient.concat;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tickwire.internal.wire.Utf8;
import dev.tickwire.internal.wire.catalog.Catalog;
import dev.tickwire.internal.wire.catalog.CatalogMirror;
import dev.tickwire.internal.wire.catalog.MessageReader;
import dev.tickwire.internal.wire.catalog.Tick;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;

/** A catalog client on a bare socket. It sends only what its test says, and decodes every TICK that it reads. */
final class CatalogVisitor {
    static final int WELCOME = 1;
    static final int TICK = 2;
    static final int PONG = 3;
    static final int KICK = 4;

    final RawClient raw;
    final CatalogMirror mirror;
    final List<Tick.Ack> refusals = new ArrayList<>();

    private final Via via;
    private final Catalog catalog;
    private final long deadlineNanos = System.nanoTime() + TimeUnit.SECONDS.toNanos(ServerFixture.PATIENCE_S);
    private int closeFrameCode;

    /** Takes a socket that is past its upgrade or preambles. */
    CatalogVisitor(RawClient raw, Via via, Catalog catalog) {
        this.raw = raw;
        this.via = via;
        this.catalog = catalog;
        this.mirror = new CatalogMirror(catalog);
    }

    byte[] framed(byte[] message) {
        return via == Via.TCP ? concat(SpecBytes.u32(message.length), message) : RawClient.binary(message);
    }

    /** Sends the messages in one write. */
    CatalogVisitor send(byte[]... messages) throws IOException {
        raw.send(Stream.of(messages).map(this::framed).toArray(byte[][]::new));
        return this;
    }

    /** Returns the next message, or null once the server has closed. */
    byte[] next() throws IOException {
        assertThat(System.nanoTime() - deadlineNanos)
                .as("the time past the deadline")
                .isNegative();
        byte[] message = via == Via.TCP ? nextOnTcp() : nextOnWebSocket();
        if (message != null && message[0] == TICK) {
            Tick frame = (Tick) MessageReader.fromServer(catalog, message);
            mirror.apply(frame, new CatalogMirror.Listener() {});
            frame.blocks(Tick.Acks.class).forEach(block -> refusals.addAll(block.acks()));
            assertThat(mirror.anomalies()).isZero();
        }
        return message;
    }

    private byte[] nextOnTcp() throws IOException {
        byte[] length = raw.in.readNBytes(4);
        return length.length == 0
                ? null
                : raw.in.readNBytes(SpecBytes.reader(length).getInt());
    }

    private byte[] nextOnWebSocket() throws IOException {
        RawClient.Frame frame = raw.next();
        for (; frame.opcode() == RawClient.PING; frame = raw.next()) {
            raw.send(RawClient.frame(RawClient.FINAL | RawClient.PONG, frame.payload()));
        }
        if (frame.opcode() == RawClient.BINARY) return frame.payload();
        assertThat(frame.opcode()).isEqualTo(RawClient.CLOSE);
        closeFrameCode = ByteBuffer.wrap(frame.payload()).getChar();
        assertThat(raw.rest()).as("what follows the close frame").isEmpty();
        return null;
    }

    /** Reads the very next message, which must be of this type, and returns what follows the type. */
    ByteBuffer expect(int type) throws IOException {
        return body(next(), type);
    }

    /** Reads on, past any TICK, to a message of this type. */
    ByteBuffer await(int type) throws IOException {
        byte[] message = next();
        while (message != null && message[0] == TICK) message = next();
        return body(message, type);
    }

    private static ByteBuffer body(byte[] message, int type) {
        assertThat(message).as("a message before the close").isNotNull();
        assertThat((int) message[0])
                .as("the type of %s", Arrays.toString(message))
                .isEqualTo(type);
        return SpecBytes.reader(message).position(1);
    }

    CatalogVisitor seated() throws IOException {
        expect(WELCOME);
        return until(() -> mirror.self() != null);
    }

    CatalogVisitor until(BooleanSupplier condition) throws IOException {
        while (!condition.getAsBoolean()) {
            byte[] message = next();
            if (message == null || message[0] != PONG) body(message, TICK);
        }
        return this;
    }

    CatalogVisitor untilConsumed(int seq) throws IOException {
        return until(() -> mirror.self().lastSeq() == seq);
    }

    Object mine(String field) {
        return mirror.entities().get(mirror.self().netId()).values().get(field);
    }

    /** Reads on to a KICK, and checks that the close comes next, with the same code. */
    Closing kicked() throws IOException {
        byte[] message = next();
        while (message != null && message[0] != KICK) message = next();
        return kick(body(message, KICK));
    }

    /** Checks that a KICK comes in place of WELCOME. */
    Closing turnedAway() throws IOException {
        return kick(expect(KICK));
    }

    private Closing kick(ByteBuffer in) throws IOException {
        int code = in.getChar();
        byte[] reason = new byte[in.get()];
        assertThat(in.get(reason).remaining()).isZero();
        assertThat(next()).as("what follows the KICK").isNull();
        if (via == Via.WEBSOCKET) assertThat(closeFrameCode).isEqualTo(code);
        return new Closing(code, Utf8.decode(reason));
    }

    /** Reads on to the close. On TCP, nothing carries the code. */
    void isClosedWithoutKick(int code) throws IOException {
        for (byte[] message = next(); message != null; message = next()) {
            assertThat((int) message[0]).isNotEqualTo(KICK);
        }
        if (via == Via.WEBSOCKET) assertThat(closeFrameCode).isEqualTo(code);
    }
}
