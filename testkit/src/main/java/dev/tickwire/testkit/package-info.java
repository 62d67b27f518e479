/** Plays a game under test in virtual time. Begin with {@link dev.tickwire.testkit.TestServer}. */
@NullMarked
package dev.tickwire.testkit;

import org.jspecify.annotations.NullMarked;
