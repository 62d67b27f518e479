package dev.tickwire.internal.admin;

import java.net.InetAddress;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Where the admin port is, and who may use it. */
public record AdminSettings(String host, int port, @Nullable String token) {
    private static final Pattern TOKEN = Pattern.compile("[!-~]{16,}");

    public AdminSettings {
        if (token != null && !TOKEN.matcher(token).matches()) {
            throw new IllegalArgumentException(
                    "The admin token must have 16 or more characters of ASCII, and no space. Make one: openssl rand -hex 16");
        }
    }

    /** Throws unless it is safe to listen at the address that the host has turned out to be. */
    public void requireSafeAt(InetAddress address) {
        if (token != null || address.isLoopbackAddress()) return;
        throw new IllegalArgumentException(
                "The admin port shows every secret and can close any game, so at %s it needs a token. Give adminToken(), or leave it on 127.0.0.1."
                        .formatted(host));
    }

    /** Leaves out the token, so that it reaches no log. */
    @Override
    public String toString() {
        return host + ":" + port;
    }
}
