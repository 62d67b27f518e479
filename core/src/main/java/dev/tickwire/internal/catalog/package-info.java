/** Maps a game to the catalog wire, and encodes its updates. Internal: it may change in any release. */
@NullMarked
package dev.tickwire.internal.catalog;

import org.jspecify.annotations.NullMarked;
