package dev.tickwire.internal.testkit;

import dev.tickwire.Identity;
import dev.tickwire.client.Wire;
import dev.tickwire.internal.client.Destination;
import java.net.InetAddress;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * How one test client presents itself, on each of its links.
 *
 * @param headers by names in lower case
 * @param identity null to ask the game's admission
 */
public record Profile(
        Wire wire,
        String kind,
        Destination destination,
        Supplier<String> token,
        Map<String, List<String>> headers,
        InetAddress address,
        @Nullable Identity identity,
        Duration admissionTime) {}
