/** Seating, game threads and routes. Internal: it may change in any release. */
@NullMarked
package dev.tickwire.internal.server;

import org.jspecify.annotations.NullMarked;
