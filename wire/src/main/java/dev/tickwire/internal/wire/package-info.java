/** What every wire shares: bits, the schema and close codes. Internal: it may change in any release. */
@NullMarked
package dev.tickwire.internal.wire;

import org.jspecify.annotations.NullMarked;
