/** A client's way from its hello to a seat, on either wire, with no socket of its own. */
@NullMarked
package dev.tickwire.internal.session;

import org.jspecify.annotations.NullMarked;
