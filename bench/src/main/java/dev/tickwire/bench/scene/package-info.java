/** The games that are measured, written against the public API alone. */
@NullMarked
package dev.tickwire.bench.scene;

import org.jspecify.annotations.NullMarked;
