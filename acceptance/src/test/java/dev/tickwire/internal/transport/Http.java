package dev.tickwire.internal.transport;

import dev.tickwire.internal.http.Request;
import dev.tickwire.internal.session.Wire;
import io.netty.buffer.Unpooled;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpResponseStatus;

/** What a connection does with a request before its routes see it. */
public final class Http {
    private Http() {}

    /** Returns null unless the bytes begin with a well-formed request. */
    public static HttpRequest decode(byte[] bytes) {
        EmbeddedChannel channel = new EmbeddedChannel(HttpConnection.codec());
        channel.writeInbound(Unpooled.wrappedBuffer(bytes));
        HttpRequest request = channel.readInbound();
        channel.finishAndReleaseAll();
        return request != null && request.decoderResult().isSuccess() ? request : null;
    }

    public static boolean upgrades(HttpRequest http) {
        return Handshake.isAskedFor(http)
                && Handshake.answer(http, Wire.offeredIn(new Request(http)))
                        .head()
                        .status()
                        .equals(HttpResponseStatus.SWITCHING_PROTOCOLS);
    }
}
