/** What each of a game's fields costs, and how it uses its range, for as long as someone watches. */
@NullMarked
package dev.tickwire.internal.audit;

import org.jspecify.annotations.NullMarked;
