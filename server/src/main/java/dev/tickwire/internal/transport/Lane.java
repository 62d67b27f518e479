package dev.tickwire.internal.transport;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The way from one game thread to one event loop. Messages cross in a plain array that comes back to be used again,
 * and the loop frames them one by one in a buffer that stays in its core's cache.
 */
final class Lane {
    private static final Logger LOG = LoggerFactory.getLogger(Lane.class);
    private static final int MAX_SPARE_BATCHES = 8;

    /** A batch that a rush of joins has grown past this is not kept. */
    private static final int MAX_SPARE_BYTES = 4 << 20;

    private static final int SCRATCH_BYTES = 16 * 1024;

    /** It belongs to the loop, and is freed with the lane, by the collector. */
    private final ByteBuf scratch =
            Unpooled.unreleasableBuffer(Unpooled.wrappedBuffer(ByteBuffer.allocateDirect(SCRATCH_BYTES)));

    private final Executor loop;
    private final Queue<Batch> spares = new ArrayBlockingQueue<>(MAX_SPARE_BATCHES);
    private @Nullable Batch filling;

    Lane(Executor loop) {
        this.loop = loop;
    }

    void send(MessageSocket socket, byte[] bytes, int length) {
        filling().add(socket, bytes, length);
    }

    void afterMessages(Runnable task) {
        filling().afterwards.add(task);
    }

    void handOff() {
        Batch full = filling;
        if (full == null) return;
        filling = null;
        try {
            loop.execute(full);
        } catch (RejectedExecutionException e) {
            LOG.debug("A tick outlasted the server, whose sockets are closed", e);
        }
    }

    private Batch filling() {
        if (filling == null) filling = Objects.requireNonNullElseGet(spares.poll(), Batch::new);
        return filling;
    }

    /** Message {@code i} goes to {@code sockets[i]}, and lies in {@code bytes} just before {@code ends[i]}. */
    private final class Batch implements Runnable {
        private final List<MessageSocket> sockets = new ArrayList<>();
        private final List<Runnable> afterwards = new ArrayList<>();
        private int[] ends = new int[64];
        private byte[] bytes = new byte[4096];

        void add(MessageSocket socket, byte[] message, int length) {
            int index = sockets.size();
            int start = startOf(index);
            int end = start + length;
            if (index == ends.length) ends = Arrays.copyOf(ends, 2 * index);
            if (end > bytes.length) bytes = Arrays.copyOf(bytes, Math.max(end, 2 * bytes.length));
            System.arraycopy(message, 0, bytes, start, length);
            ends[index] = end;
            sockets.add(socket);
        }

        @Override
        public void run() {
            for (int i = 0; i < sockets.size(); i++)
                sockets.get(i).deliver(bytes, startOf(i), ends[i] - startOf(i), scratch);
            afterwards.forEach(Runnable::run);
            sockets.clear();
            afterwards.clear();
            if (bytes.length <= MAX_SPARE_BYTES) spares.offer(this);
        }

        private int startOf(int index) {
            return index == 0 ? 0 : ends[index - 1];
        }
    }
}
