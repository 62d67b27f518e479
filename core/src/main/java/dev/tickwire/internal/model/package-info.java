/** Reads a game's classes into a schema and the means to sample them. Internal: it may change in any release. */
@NullMarked
package dev.tickwire.internal.model;

import org.jspecify.annotations.NullMarked;
