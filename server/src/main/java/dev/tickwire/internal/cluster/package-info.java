/** What a server asks of the directory that it shares with other nodes. */
@NullMarked
package dev.tickwire.internal.cluster;

import org.jspecify.annotations.NullMarked;
