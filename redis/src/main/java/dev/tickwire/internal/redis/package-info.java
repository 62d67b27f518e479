/** A node's side of the directory in Redis. The scripts beside it are the other side. */
@NullMarked
package dev.tickwire.internal.redis;

import org.jspecify.annotations.NullMarked;
