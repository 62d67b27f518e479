package dev.tickwire.internal.client;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import dev.tickwire.internal.wire.catalog.TcpFraming;
import java.lang.management.ManagementFactory;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TcpReaderTest {
    private static final int MOST = Protocol.MAX_MESSAGE_BYTES;

    private final TcpReader reader = new TcpReader();

    private static ByteBuffer claimOf(int length) {
        ByteBuffer bytes = ByteBuffer.allocate(2 * Integer.BYTES).order(ByteOrder.LITTLE_ENDIAN);
        return bytes.putInt(TcpFraming.PREAMBLE).putInt(length).flip();
    }

    @Test
    void aLengthThatNoBytesFollowTakesLittleMemory() {
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        long before = threads.getCurrentThreadAllocatedBytes();

        assertThat(reader.next(claimOf(MOST), MOST)).isNull();

        assertThat(threads.getCurrentThreadAllocatedBytes() - before).isLessThan(MOST / 4);
    }

    @ParameterizedTest
    @ValueSource(ints = {16_383, 16_384, 16_385, 32_768, 1_000_000})
    void aLongMessageComesWholeWithItsLastByte(int length) {
        byte[] message = new byte[length];
        new Random(1).nextBytes(message);

        assertThat(reader.next(claimOf(length), MOST)).isNull();
        assertThat(reader.next(ByteBuffer.wrap(message, 0, length - 1), MOST)).isNull();
        assertThat(reader.next(ByteBuffer.wrap(message, length - 1, 1), MOST)).isEqualTo(message);
    }
}
