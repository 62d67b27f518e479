package dev.tickwire.internal.transport;

import java.time.Duration;

/**
 * How long a peer may keep the server waiting.
 *
 * @param hello from accept to a whole HTTP request, or to a WebSocket's first message
 * @param silence without a byte from a WebSocket, or without progress in a download
 */
public record Deadlines(Duration hello, Duration silence) {}
