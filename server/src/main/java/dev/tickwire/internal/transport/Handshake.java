package dev.tickwire.internal.transport;

import dev.tickwire.internal.http.Reply;
import dev.tickwire.internal.session.Wire;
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
import org.jspecify.annotations.Nullable;

/** Answers a request to upgrade. Netty checks it and writes the answer, but doesn't get to install its frame codecs. */
final class Handshake extends WebSocketServerHandshaker13 {
    private static final String VERSION = "13";

    private Handshake(@Nullable String subprotocol) {
        super("/", subprotocol, WebSocketDecoderConfig.newBuilder().build());
    }

    static boolean isAskedFor(HttpRequest request) {
        return request.method().equals(HttpMethod.GET)
                && request.headers().containsValue(HttpHeaderNames.UPGRADE, HttpHeaderValues.WEBSOCKET, true);
    }

    /** Returns a 101 that selects the subprotocol of the wire, if one was offered, or else what is wrong with the request. */
    static Reply answer(HttpRequest request, @Nullable Wire offered) {
        if (!VERSION.equals(request.headers().get(HttpHeaderNames.SEC_WEBSOCKET_VERSION))) {
            return Reply.text(HttpResponseStatus.UPGRADE_REQUIRED, "Use version 13 of the WebSocket protocol.")
                    .with(HttpHeaderNames.SEC_WEBSOCKET_VERSION, VERSION);
        }
        FullHttpRequest whole =
                new DefaultFullHttpRequest(request.protocolVersion(), request.method(), "/", Unpooled.EMPTY_BUFFER);
        whole.headers().set(request.headers());
        // Netty is shown only the choice. It logs an offer that it can't meet, and an offer may hold a token.
        String chosen = offered == null ? null : offered.subprotocol;
        whole.headers().remove(HttpHeaderNames.SEC_WEBSOCKET_PROTOCOL);
        if (chosen != null) whole.headers().set(HttpHeaderNames.SEC_WEBSOCKET_PROTOCOL, chosen);
        try {
            return new Reply(new Handshake(chosen).newHandshakeResponse(whole, EmptyHttpHeaders.INSTANCE), null);
        } catch (WebSocketHandshakeException e) {
            return Reply.text(HttpResponseStatus.BAD_REQUEST, String.valueOf(e.getMessage()));
        }
    }
}
