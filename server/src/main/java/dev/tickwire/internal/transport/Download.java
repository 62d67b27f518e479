package dev.tickwire.internal.transport;

import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelPromise;
import io.netty.handler.codec.http.DefaultHttpContent;
import io.netty.handler.codec.http.HttpObject;
import io.netty.handler.codec.http.HttpResponse;
import io.netty.handler.codec.http.HttpUtil;
import io.netty.handler.codec.http.LastHttpContent;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.concurrent.Executor;

/** Sends a file a chunk at a time. Each is read off the event loop, and only once the kernel has taken the last. */
@SuppressWarnings("FutureReturnValueIgnored") // Every outcome ends in the promise.
final class Download {
    private static final int CHUNK_BYTES = 64 * 1024;

    private final Channel channel;
    private final InputStream body;
    private final Executor blockingPool;
    private final Runnable onProgress;
    private final ChannelPromise sent;
    private long leftBytes;

    Download(Channel channel, InputStream body, Executor blockingPool, Runnable onProgress, ChannelPromise sent) {
        this.channel = channel;
        this.body = body;
        this.blockingPool = blockingPool;
        this.onProgress = onProgress;
        this.sent = sent;
    }

    void start(HttpResponse head) {
        leftBytes = HttpUtil.getContentLength(head);
        sent.addListener(done -> closeBody());
        write(head);
    }

    private void write(HttpObject part) {
        channel.writeAndFlush(part).addListener(written -> {
            if (!written.isSuccess()) {
                sent.tryFailure(written.cause());
            } else if (leftBytes == 0) {
                channel.writeAndFlush(LastHttpContent.EMPTY_LAST_CONTENT, sent);
            } else {
                onProgress.run();
                blockingPool.execute(this::readChunk);
            }
        });
    }

    private void readChunk() {
        try {
            byte[] chunk = body.readNBytes((int) Math.min(CHUNK_BYTES, leftBytes));
            if (chunk.length == 0) throw new EOFException("the file shrank");
            leftBytes -= chunk.length;
            write(new DefaultHttpContent(Unpooled.wrappedBuffer(chunk)));
        } catch (IOException e) {
            FaultLog.ours("Could not read a file to its end", e);
            sent.tryFailure(e);
        }
    }

    private void closeBody() {
        try {
            body.close();
        } catch (IOException e) {
            FaultLog.ours("Could not close a file", e);
        }
    }
}
