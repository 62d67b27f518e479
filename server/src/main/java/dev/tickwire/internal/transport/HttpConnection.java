package dev.tickwire.internal.transport;

import dev.tickwire.internal.guard.Limit;
import dev.tickwire.internal.guard.OverLimit;
import dev.tickwire.internal.http.Reply;
import dev.tickwire.internal.http.Request;
import dev.tickwire.internal.session.Wire;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelPipeline;
import io.netty.channel.ChannelPromise;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.channel.socket.ChannelInputShutdownEvent;
import io.netty.channel.socket.SocketChannel;
import io.netty.handler.codec.http.HttpDecoderConfig;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpObject;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpServerCodec;
import io.netty.handler.codec.http.HttpUtil;
import io.netty.handler.codec.http.LastHttpContent;
import io.netty.handler.codec.http.TooLongHttpHeaderException;
import io.netty.handler.codec.http.TooLongHttpLineException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * A connection until it is upgraded, if ever. It answers one request at a time, reads nothing more meanwhile, and is
 * always under a deadline. Confined to its event loop.
 */
@SuppressWarnings("FutureReturnValueIgnored") // A failed write closes the channel.
final class HttpConnection extends SimpleChannelInboundHandler<HttpObject> {
    private final SocketChannel channel;
    private final Berths.Berth berth;
    private final TransportSettings settings;
    private final Deadlines deadlines;
    private final Router router;
    private final Sweep sweep;
    private final Executor blockingPool;

    /** The request being answered, then any that came in the same read. */
    private final Queue<HttpRequest> requests = new ArrayDeque<>(2);

    private @Nullable HttpRequest arriving;
    private @Nullable Future<?> deadline;
    private long idleSinceNanos;
    private boolean hasAnswered;

    HttpConnection(
            SocketChannel channel,
            Berths.Berth berth,
            TransportSettings settings,
            Router router,
            Sweep sweep,
            Executor blockingPool) {
        this.channel = channel;
        this.berth = berth;
        this.settings = settings;
        this.deadlines = settings.deadlines();
        this.router = router;
        this.sweep = sweep;
        this.blockingPool = blockingPool;
    }

    @Override
    public void handlerAdded(ChannelHandlerContext context) {
        // A client may shut its output after a request, and still wait for the answer.
        channel.config().setAllowHalfClosure(true);
        awaitRequest();
    }

    @Override
    public void handlerRemoved(ChannelHandlerContext context) {
        cancelDeadline();
    }

    @Override
    protected void channelRead0(ChannelHandlerContext context, HttpObject part) {
        if (part instanceof HttpRequest head) arriving = head;
        HttpRequest request = arriving;
        if (request == null) return;
        // No route takes a body, so one is read and dropped.
        if (part.decoderResult().isFailure()) request.setDecoderResult(part.decoderResult());
        else if (!(part instanceof LastHttpContent)) return;
        arriving = null;
        requests.add(request);
        if (requests.size() == 1) answer(request);
    }

    private void awaitRequest() {
        idleSinceNanos = System.nanoTime();
        closeAfter(deadlines.hello());
        channel.config().setAutoRead(true);
    }

    private void answer(HttpRequest http) {
        closeAfter(deadlines.silence());
        if (hasAnswered) berth.noteRequest();
        if (http.decoderResult().isFailure()) {
            send(http, unreadable(http.decoderResult().cause()));
        } else if (Handshake.isAskedFor(http)) {
            upgrade(http);
        } else if (http.method().equals(HttpMethod.GET) || http.method().equals(HttpMethod.HEAD)) {
            sendWhenReady(http, get(new Request(http)));
        } else if (http.method().equals(HttpMethod.POST)) {
            sendWhenReady(http, router.post(new Request(http)));
        } else {
            send(http, Reply.methodNotAllowed());
        }
    }

    private void sendWhenReady(HttpRequest http, CompletableFuture<Reply> answer) {
        channel.config().setAutoRead(false);
        answer.exceptionally(HttpConnection::failed).thenAcceptAsync(reply -> send(http, reply), channel.eventLoop());
    }

    private CompletableFuture<Reply> get(Request request) {
        OverLimit refusal = berth.refusal();
        if (refusal == null || router.isProbe(request)) return router.get(request);
        berth.noteLimit(refusal.limit);
        HttpResponseStatus status = refusal.limit == Limit.CONNECTIONS
                ? HttpResponseStatus.SERVICE_UNAVAILABLE
                : HttpResponseStatus.TOO_MANY_REQUESTS;
        return CompletableFuture.completedFuture(
                Reply.text(status, "Try again later: " + refusal.reason() + ".").with(HttpHeaderNames.RETRY_AFTER, 5));
    }

    private void upgrade(HttpRequest http) {
        Request request = new Request(http);
        Wire offered = Wire.offeredIn(request);
        Reply reply = Handshake.answer(http, offered);
        if (!reply.head().status().equals(HttpResponseStatus.SWITCHING_PROTOCOLS)) {
            send(http, reply);
            return;
        }
        channel.writeAndFlush(reply.head(), channel.voidPromise());
        if (!channel.isActive()) return;
        berth.noteUpgrade(request.headers("X-Forwarded-For"));
        WebSocket socket =
                new WebSocket(channel, berth, offered == null ? Wire.PACKED : offered, settings, idleSinceNanos);
        ChannelPipeline pipeline = channel.pipeline().remove(this).addLast(socket);
        // Frames must not pass through the HTTP encoder, and those that the decoder holds must find the socket open.
        HttpServerCodec codec = pipeline.get(HttpServerCodec.class);
        codec.removeOutboundHandler();
        socket.open(peer -> router.open(request, peer));
        sweep.add(socket);
        pipeline.remove(codec);
        channel.config().setAllowHalfClosure(false).setAutoRead(true);
    }

    private void send(HttpRequest http, Reply reply) {
        channel.config().setAutoRead(false);
        boolean keepAlive = http.decoderResult().isSuccess() && HttpUtil.isKeepAlive(http) && berth.mayIdle();
        HttpUtil.setKeepAlive(reply.head().headers(), http.protocolVersion(), keepAlive);
        ChannelPromise sent = channel.newPromise();
        sent.addListener(done -> {
            if (done.isSuccess() && keepAlive) next();
            else channel.close();
        });
        if (reply.body() == null) {
            channel.writeAndFlush(reply.head(), sent);
        } else {
            new Download(channel, reply.body(), blockingPool, () -> closeAfter(deadlines.silence()), sent)
                    .start(reply.head());
        }
    }

    private void next() {
        requests.remove();
        hasAnswered = true;
        HttpRequest waiting = requests.peek();
        if (waiting != null) answer(waiting);
        else if (channel.isInputShutdown()) channel.close();
        else awaitRequest();
    }

    private void closeAfter(Duration wait) {
        cancelDeadline();
        if (channel.isOpen())
            deadline = channel.eventLoop().schedule(this::giveUp, wait.toNanos(), TimeUnit.NANOSECONDS);
    }

    /** A connection that has been answered, and has asked nothing more, is merely idle. */
    private void giveUp() {
        if (!requests.isEmpty()) berth.noteLimit(Limit.SILENCE);
        else if (!hasAnswered || arriving != null) berth.noteLimit(Limit.HELLO_DEADLINE);
        channel.close();
    }

    private void cancelDeadline() {
        if (deadline != null) deadline.cancel(false);
    }

    @Override
    public void userEventTriggered(ChannelHandlerContext context, Object event) {
        boolean peerIsDone = event instanceof ChannelInputShutdownEvent && requests.isEmpty();
        if (peerIsDone || event == Transport.Signal.STOPPING) channel.close();
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        FaultLog.onChannel(channel, cause);
        channel.close();
    }

    private static Reply unreadable(Throwable cause) {
        if (cause instanceof TooLongHttpLineException) {
            return Reply.text(HttpResponseStatus.REQUEST_URI_TOO_LONG, "The request line is over 4 KiB.");
        }
        if (cause instanceof TooLongHttpHeaderException) {
            return Reply.text(HttpResponseStatus.REQUEST_HEADER_FIELDS_TOO_LARGE, "The headers are over 32 KiB.");
        }
        return Reply.text(HttpResponseStatus.BAD_REQUEST, "This is not a well-formed HTTP request.");
    }

    private static Reply failed(Throwable cause) {
        FaultLog.ours("A request failed", cause);
        return Reply.text(HttpResponseStatus.INTERNAL_SERVER_ERROR, "The server failed; its log has the cause.");
    }

    /** Browsers send every cookie of a host to all its ports, so headers get more room than Netty's default. */
    static HttpServerCodec codec() {
        return new HttpServerCodec(
                new HttpDecoderConfig().setMaxInitialLineLength(4 * 1024).setMaxHeaderSize(32 * 1024));
    }
}
