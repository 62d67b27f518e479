package dev.tickwire.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tickwire.internal.wire.Utf8;
import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.SocketException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A bare socket, for what no real client would do: bad frames, bad requests, and not reading. */
final class RawClient implements AutoCloseable {
    static final int FINAL = 0x80;
    static final int CONTINUATION = 0;
    static final int TEXT = 1;
    static final int BINARY = 2;
    static final int CLOSE = 8;
    static final int PING = 9;
    static final int PONG = 10;

    private static final byte[] MASK = {0x12, (byte) 0xb4, 0x56, (byte) 0xf8};

    @SuppressWarnings("ArrayRecordComponent") // Frames are never compared.
    record Frame(int opcode, byte[] payload) {}

    final Socket socket;
    final DataInputStream in;

    RawClient(int port) throws IOException {
        this(new Socket(), port);
    }

    RawClient(Socket socket, int port) throws IOException {
        this.socket = socket;
        socket.setReceiveBufferSize(64 * 1024);
        socket.setTcpNoDelay(true);
        socket.setSoTimeout(ServerFixture.PATIENCE_S * 1000);
        socket.connect(new InetSocketAddress(InetAddress.getByAddress(new byte[] {127, 0, 0, 1}), port));
        in = new DataInputStream(new BufferedInputStream(socket.getInputStream()));
    }

    static String upgradeRequest(String target, String... headerLines) {
        return "GET " + target + " HTTP/1.1\r\nConnection: keep-alive, Upgrade\r\nUpgrade: websocket\r\n"
                + "Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAECAwQFBgcICQoLDA0ODw==\r\n"
                + "Host: games.example\r\n"
                + Stream.of(headerLines).map(line -> line + "\r\n").collect(Collectors.joining())
                + "\r\n";
    }

    static byte[] header(int firstByte, long length) {
        ByteBuffer out = ByteBuffer.allocate(14).put((byte) firstByte);
        if (length >= 0 && length < 126) out.put((byte) (0x80 | length));
        else if (length >= 0 && length <= 0xffff) out.put((byte) 0xfe).putShort((short) length);
        else out.put((byte) 0xff).putLong(length);
        return Arrays.copyOf(out.put(MASK).array(), out.position());
    }

    static byte[] frame(int firstByte, byte[] payload) {
        byte[] masked = payload.clone();
        for (int i = 0; i < masked.length; i++) masked[i] ^= MASK[i % 4];
        return concat(header(firstByte, payload.length), masked);
    }

    static byte[] binary(byte[] payload) {
        return frame(FINAL | BINARY, payload);
    }

    static byte[] closeFrame(int code) {
        return frame(
                FINAL | CLOSE, ByteBuffer.allocate(2).putShort((short) code).array());
    }

    static byte[] concat(byte[]... parts) {
        ByteArrayOutputStream all = new ByteArrayOutputStream();
        for (byte[] part : parts) all.writeBytes(part);
        return all.toByteArray();
    }

    /** Sends the parts in one write. */
    RawClient send(byte[]... parts) throws IOException {
        socket.getOutputStream().write(concat(parts));
        return this;
    }

    RawClient send(String text) throws IOException {
        return send(text.getBytes(UTF_8));
    }

    RawClient upgrade(String target, String... headerLines) throws IOException {
        assertThat(send(upgradeRequest(target, headerLines)).head()).startsWith("HTTP/1.1 101");
        return this;
    }

    /** Reads a response up to its body. */
    String head() throws IOException {
        StringBuilder head = new StringBuilder();
        while (head.indexOf("\r\n\r\n") < 0) head.append((char) in.readUnsignedByte());
        return head.toString();
    }

    /** Reads until the server hangs up. */
    String rest() throws IOException {
        return new String(in.readAllBytes(), UTF_8);
    }

    Frame next() throws IOException {
        int opcode = in.readUnsignedByte() & 0x0f;
        int length = in.readUnsignedByte();
        byte[] payload =
                new byte[length == 127 ? (int) in.readLong() : length == 126 ? in.readUnsignedShort() : length];
        in.readFully(payload);
        return new Frame(opcode, payload);
    }

    /** Reads on to the next frame of one kind. */
    byte[] next(int opcode) throws IOException {
        while (true) {
            Frame frame = next();
            if (frame.opcode() == opcode) return frame.payload();
            assertThat(frame.opcode())
                    .as("a frame that says %s", new String(frame.payload(), UTF_8))
                    .isNotEqualTo(CLOSE);
        }
    }

    Closing closing() throws IOException {
        byte[] payload = next(CLOSE);
        assertThat(rest()).as("what follows the close frame").isEmpty();
        if (payload.length == 0) return new Closing(1005, "");
        return new Closing(
                ByteBuffer.wrap(payload).getChar(), Utf8.decode(Arrays.copyOfRange(payload, 2, payload.length)));
    }

    /** Sends the bytes over and over, slowly, until the server has let go of the socket altogether. */
    void dripUntilCutOff(byte[] drop) {
        assertThatThrownBy(() -> {
                    for (int i = 0; i < ServerFixture.PATIENCE_S * 20; i++) {
                        send(drop);
                        Thread.sleep(50);
                    }
                })
                .isInstanceOf(SocketException.class);
    }

    @Override
    public void close() throws IOException {
        socket.close();
    }
}
