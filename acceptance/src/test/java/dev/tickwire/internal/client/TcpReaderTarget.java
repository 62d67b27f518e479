package dev.tickwire.internal.client;

import dev.tickwire.acceptance.Speech;
import dev.tickwire.acceptance.fuzz.Market;
import dev.tickwire.acceptance.fuzz.Target;
import dev.tickwire.internal.transport.FramingTarget;
import dev.tickwire.internal.wire.ProtocolException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/** A server's TCP stream, which must give the same messages however it is cut up. */
public final class TcpReaderTarget implements Target {
    @Override
    public List<byte[]> seeds() {
        return List.of(FramingTarget.tcpStream(Market.talk(Speech.CATALOG).fromServer()));
    }

    @Override
    public boolean accepts(byte[] input) {
        List<Object> whole = read(input, Integer.MAX_VALUE);
        if (!whole.equals(read(input, 3))) throw new AssertionError("It reads otherwise in pieces");
        return whole.stream().allMatch(ByteBuffer.class::isInstance);
    }

    /** Returns the messages, and then the code of a refusal. */
    private static List<Object> read(byte[] input, int pieceBytes) {
        TcpReader reader = new TcpReader();
        List<Object> read = new ArrayList<>();
        ByteBuffer bytes = ByteBuffer.wrap(input);
        try {
            while (bytes.position() < input.length) {
                bytes.limit(bytes.position() + Math.min(pieceBytes, input.length - bytes.position()));
                byte[] message = reader.next(bytes, Protocol.MAX_MESSAGE_BYTES);
                if (message != null) read.add(ByteBuffer.wrap(message));
            }
        } catch (ProtocolException refusal) {
            read.add(refusal.code());
        }
        return read;
    }
}
