/** The bridge between the game API and the engine. Internal: it may change in any release. */
@NullMarked
package dev.tickwire.internal;

import org.jspecify.annotations.NullMarked;
