/** Joins the Java client to a game's real sessions, with calls in place of sockets. */
@NullMarked
package dev.tickwire.internal.testkit;

import org.jspecify.annotations.NullMarked;
