package dev.tickwire.internal.session;

import dev.tickwire.internal.wire.CloseCode;
import dev.tickwire.internal.wire.ProtocolException;
import dev.tickwire.internal.wire.Utf8;
import java.util.Base64;
import java.util.List;

/** A packed client's token. It comes as a subprotocol, since that is the one header that a page can set on a socket. */
final class AuthToken {
    private static final String PREFIX = "auth.";
    private static final int MAX_BYTES = 4096;

    private AuthToken() {}

    /** Returns the token, which is empty if there is none, or throws a {@link ProtocolException} that doesn't quote it. */
    static String of(Caller caller) {
        List<String> offered = caller.subprotocols().stream()
                .filter(subprotocol -> subprotocol.startsWith(PREFIX))
                .toList();
        if (offered.isEmpty()) return "";
        if (offered.size() == 1) {
            try {
                byte[] token = Base64.getUrlDecoder().decode(offered.get(0).substring(PREFIX.length()));
                if (token.length <= MAX_BYTES) return Utf8.decode(token);
            } catch (IllegalArgumentException | ProtocolException unreadable) {
                throw refused();
            }
        }
        throw refused();
    }

    private static ProtocolException refused() {
        return new ProtocolException(
                CloseCode.REFUSED,
                "offer one auth. subprotocol, with up to " + MAX_BYTES + " bytes of UTF-8 in base64url");
    }
}
