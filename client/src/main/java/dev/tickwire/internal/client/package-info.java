/** The Java client's protocol half, which has no socket or clock, and its WebSocket and TCP links. It may change in any release. */
@NullMarked
package dev.tickwire.internal.client;

import org.jspecify.annotations.NullMarked;
