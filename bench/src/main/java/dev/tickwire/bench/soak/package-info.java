/** The soak: a server in a JVM of its own, unruly bots, and the checks on both. */
@NullMarked
package dev.tickwire.bench.soak;

import org.jspecify.annotations.NullMarked;
