/** The limits that keep a server up, and how it tells of them and of failures. */
@NullMarked
package dev.tickwire.internal.guard;

import org.jspecify.annotations.NullMarked;
