/** The packed wire's messages, and a client's mirror of its stream. Internal: it may change in any release. */
@NullMarked
package dev.tickwire.internal.wire.packed;

import org.jspecify.annotations.NullMarked;
