package dev.tickwire.internal.transport;

import io.netty.handler.ipfilter.IpFilterRuleType;
import io.netty.handler.ipfilter.IpSubnetFilterRule;
import io.netty.util.NetUtil;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The peers whose {@code X-Forwarded-For} is believed. Nothing here looks a name up. */
public record TrustedProxies(List<IpSubnetFilterRule> ranges) {
    public static final TrustedProxies NONE = new TrustedProxies(List.of());

    private static final Pattern RANGE = Pattern.compile("([^/]+)(?:/([0-9]{1,3}))?");

    /** Some proxies add the client's port, and then an IPv6 address is in brackets. */
    private static final Pattern WITH_PORT = Pattern.compile("([0-9.]+|\\[.+]):[0-9]+");

    /** Adds an address, or a range such as {@code 10.0.0.0/8}. */
    public TrustedProxies and(String range) {
        Matcher parts = RANGE.matcher(range.strip());
        InetAddress address = parts.matches() ? parse(parts.group(1)) : null;
        int mostBits = address == null ? 0 : address.getAddress().length * Byte.SIZE;
        int bits = address == null || parts.group(2) == null ? mostBits : Integer.parseInt(parts.group(2));
        if (address == null || bits > mostBits) {
            throw new IllegalArgumentException(
                    "\"%s\" is no proxy's address. Give one in numbers, such as 127.0.0.1, or a range, such as 10.0.0.0/8."
                            .formatted(range));
        }
        IpSubnetFilterRule rule = new IpSubnetFilterRule(address, bits, IpFilterRuleType.ACCEPT);
        return new TrustedProxies(
                Stream.concat(ranges.stream(), Stream.of(rule)).toList());
    }

    boolean include(InetAddress address) {
        return ranges.stream().anyMatch(range -> range.matches(new InetSocketAddress(address, 0)));
    }

    /**
     * Returns whom a request is from. Each proxy appends its own peer, so the hops are read from the end, for as long as
     * whoever wrote the next is trusted. What a client has put before them is never reached.
     */
    public InetAddress clientOf(InetAddress peer, List<String> forwardedFor) {
        String[] hops = String.join(",", forwardedFor).split(",", -1);
        InetAddress client = peer;
        for (int i = hops.length - 1; i >= 0 && include(client); i--) {
            Matcher withPort = WITH_PORT.matcher(hops[i].strip());
            InetAddress hop = parse(withPort.matches() ? withPort.group(1) : hops[i].strip());
            if (hop == null) break;
            client = hop;
        }
        return client;
    }

    private static @Nullable InetAddress parse(String text) {
        return NetUtil.createInetAddressFromIpAddressString(text);
    }
}
