/** The {@code tickwire} command. Its arguments are kept for good; its classes, apart from Main's name, are not. */
@NullMarked
package dev.tickwire.internal.cli;

import org.jspecify.annotations.NullMarked;
