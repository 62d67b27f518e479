/** One server for all of the examples. */
@NullMarked
package dev.tickwire.examples.demo;

import org.jspecify.annotations.NullMarked;
