package dev.tickwire.internal.transport;

import java.time.Duration;

/**
 * How long a peer may keep the server waiting.
 *
 * @param hello from accept to a whole HTTP request, or to a client's admission
 * @param silence without a sign of life from a client, or without progress in a download
 */
public record Deadlines(Duration hello, Duration silence) {}
