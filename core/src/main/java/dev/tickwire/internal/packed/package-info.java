/** Encodes updates for the packed wire. Internal: it may change in any release. */
@NullMarked
package dev.tickwire.internal.packed;

import org.jspecify.annotations.NullMarked;
