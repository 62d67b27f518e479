/** Runs the scenes and measures them. */
@NullMarked
package dev.tickwire.bench;

import org.jspecify.annotations.NullMarked;
