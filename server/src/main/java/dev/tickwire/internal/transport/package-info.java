/** Sockets, HTTP connections and WebSocket framing, with no knowledge of games. Internal. */
@NullMarked
package dev.tickwire.internal.transport;

import org.jspecify.annotations.NullMarked;
