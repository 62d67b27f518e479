/** Liar's Dice. Start at {@link dev.tickwire.examples.dice.Table}. */
@NullMarked
package dev.tickwire.examples.dice;

import org.jspecify.annotations.NullMarked;
