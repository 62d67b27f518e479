/** Lets many servers host the same games, with a directory in Redis or Valkey. */
@NullMarked
package dev.tickwire.redis;

import org.jspecify.annotations.NullMarked;
