/** The entry point of the {@code tickwire} command. */
@NullMarked
package dev.tickwire.cli;

import org.jspecify.annotations.NullMarked;
