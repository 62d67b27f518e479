/** Serves games over WebSocket, and their pages over HTTP. */
@NullMarked
package dev.tickwire.server;

import org.jspecify.annotations.NullMarked;
