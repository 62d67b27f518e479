/** What a game is written with. Start at {@link dev.tickwire.Game} and {@link dev.tickwire.Instance}. */
@NullMarked
package dev.tickwire;

import org.jspecify.annotations.NullMarked;
