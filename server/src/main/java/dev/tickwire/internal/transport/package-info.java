/**
 * Sockets, HTTP connections and both framings, with no knowledge of games. Internal.
 *
 * <p>In: {@code Transport} accepts a connection that {@code Berths} has room for. On a TCP port it is a {@code TcpSocket} at once,
 * and otherwise an {@code HttpConnection} until it becomes a {@code WebSocket}. Both are a {@code MessageSocket}, whose
 * {@code decode} has the subclass {@code read} a frame, and whose {@code onMessage} gives each whole message to the session.
 *
 * <p>Out: an instance sends to a {@code SocketLink}, which adds the bytes to a {@code Lane} of its thread's {@code Outbox}. After
 * the hand-off, the event loop has {@code MessageSocket.deliver} frame them, and {@code Outflow} write them.
 */
@NullMarked
package dev.tickwire.internal.transport;

import org.jspecify.annotations.NullMarked;
