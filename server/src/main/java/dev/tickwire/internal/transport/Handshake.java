package dev.tickwire.internal.transport;

import dev.tickwire.internal.http.Reply;
import io.netty.buffer.Unpooled;
import io.netty.handler.codec.http.DefaultFullHttpRequest;
import io.netty.handler.codec.http.EmptyHttpHeaders;
import io.netty.handler.codec.http.FullHttpRequest;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaderValues;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.websocketx.WebSocketDecoderConfig;
import io.netty.handler.codec.http.websocketx.WebSocketHandshakeException;
import io.netty.handler.codec.http.websocketx.WebSocketServerHandshaker13;
import java.util.List;

/** Answers a request to upgrade. Netty checks it and writes the answer, but doesn't get to install its frame codecs. */
final class Handshake extends WebSocketServerHandshaker13 {
    private static final String VERSION = "13";

    private Handshake() {
        super("/", "tickwire", WebSocketDecoderConfig.newBuilder().build());
    }

    static boolean isAskedFor(HttpRequest request) {
        return request.method().equals(HttpMethod.GET)
                && request.headers().containsValue(HttpHeaderNames.UPGRADE, HttpHeaderValues.WEBSOCKET, true);
    }

    /** Returns a 101, or else what is wrong with the request. */
    static Reply answer(HttpRequest request) {
        if (!VERSION.equals(request.headers().get(HttpHeaderNames.SEC_WEBSOCKET_VERSION))) {
            return Reply.text(HttpResponseStatus.UPGRADE_REQUIRED, "Use version 13 of the WebSocket protocol.")
                    .with(HttpHeaderNames.SEC_WEBSOCKET_VERSION, VERSION);
        }
        FullHttpRequest whole =
                new DefaultFullHttpRequest(request.protocolVersion(), request.method(), "/", Unpooled.EMPTY_BUFFER);
        whole.headers().set(request.headers());
        // Netty reads only the first line of a list that a client may spread over several.
        List<String> offered = request.headers().getAll(HttpHeaderNames.SEC_WEBSOCKET_PROTOCOL);
        if (offered.size() > 1) whole.headers().set(HttpHeaderNames.SEC_WEBSOCKET_PROTOCOL, String.join(",", offered));
        try {
            return new Reply(new Handshake().newHandshakeResponse(whole, EmptyHttpHeaders.INSTANCE), null);
        } catch (WebSocketHandshakeException e) {
            return Reply.text(HttpResponseStatus.BAD_REQUEST, String.valueOf(e.getMessage()));
        }
    }
}
