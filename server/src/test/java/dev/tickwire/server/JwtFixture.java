package dev.tickwire.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tickwire.Identity;
import java.net.URI;
import java.net.http.WebSocket;
import java.util.Base64;
import java.util.concurrent.TimeUnit;

/** Presents tokens to an admission, directly or through a server. */
abstract class JwtFixture extends ServerFixture {
    final Issuer issuer = new Issuer();

    JwtAdmission admission;

    Identity identityOf(String token) throws Exception {
        return admission.verify(token).toCompletableFuture().get(PATIENCE_S, TimeUnit.SECONDS);
    }

    void serve(JwtAdmission.Builder builder) {
        admission = issuer.trustedBy(builder).build();
        start(lobby().admission(admission));
    }

    Visitor present(String token) {
        String offer = "auth." + Base64.getUrlEncoder().withoutPadding().encodeToString(token.getBytes(UTF_8));
        WebSocket.Builder builder = HTTP.newWebSocketBuilder();
        if (!token.isEmpty()) builder.subprotocols("tickwire", offer);
        URI address = URI.create("ws://127.0.0.1:" + server.port() + "/lobby");
        return closeLater(new Visitor(builder, address, schema)).send(hello("Ada"));
    }
}
