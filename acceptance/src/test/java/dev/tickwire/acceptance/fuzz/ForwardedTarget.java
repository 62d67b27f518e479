package dev.tickwire.acceptance.fuzz;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.tickwire.internal.transport.TrustedProxies;
import io.netty.util.NetUtil;
import java.net.InetAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * X-Forwarded-For, with a header on each line, and the same text as a proxy's range. Nothing that a client writes may change
 * whom it is taken for. The addresses are only parsed.
 */
final class ForwardedTarget implements Target {
    private static final TrustedProxies PROXIES =
            TrustedProxies.NONE.and("192.0.2.0/24").and("2001:db8:1::/48");
    private static final InetAddress PROXY = NetUtil.createInetAddressFromIpAddressString("192.0.2.1");
    private static final InetAddress CLIENT = NetUtil.createInetAddressFromIpAddressString("203.0.113.9");

    @Override
    public List<byte[]> seeds() {
        return Stream.of(
                        "198.51.100.7, 192.0.2.5:443",
                        "[2001:db8::7%1]:80\n2001:db8:1::2, ::ffff:192.0.2.3",
                        "198.51.100.0/24",
                        "2001:db8::/32")
                .map(text -> text.getBytes(ISO_8859_1))
                .toList();
    }

    @Override
    public boolean accepts(byte[] input) {
        String text = new String(input, ISO_8859_1);
        List<String> headers = text.lines().toList();
        List<String> passedOn = new ArrayList<>(headers);
        passedOn.add(CLIENT.getHostAddress());
        if (!PROXIES.clientOf(CLIENT, headers).equals(CLIENT)
                || !PROXIES.clientOf(PROXY, passedOn).equals(CLIENT)) {
            throw new AssertionError("A client chose its own address");
        }
        boolean namesAClient = !PROXIES.clientOf(PROXY, headers).equals(PROXY);
        return isRange(text) || namesAClient;
    }

    private static boolean isRange(String text) {
        try {
            PROXIES.and(text).clientOf(CLIENT, List.of());
            return true;
        } catch (IllegalArgumentException refusal) {
            if (String.valueOf(refusal.getMessage()).contains("is no proxy's address")) return false;
            throw refusal;
        }
    }
}
