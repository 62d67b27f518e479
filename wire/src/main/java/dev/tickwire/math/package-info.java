/** Vectors and rotations that have codecs of their own. */
@NullMarked
package dev.tickwire.math;

import org.jspecify.annotations.NullMarked;
