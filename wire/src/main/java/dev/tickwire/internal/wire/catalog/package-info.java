/**
 * The bytes of the catalog wire, {@code typhon.2}: codecs, the catalog, messages, and a client's mirror. A {@code u32}
 * is a {@code long} here, except as a codec's code, which is its bits in an {@code int}. Internal: it may change in any
 * release.
 */
@NullMarked
package dev.tickwire.internal.wire.catalog;

import org.jspecify.annotations.NullMarked;
