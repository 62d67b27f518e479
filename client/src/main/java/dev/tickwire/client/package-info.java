/** The Java client, for bots and JVM games. Start at {@link dev.tickwire.client.Client}. */
@NullMarked
package dev.tickwire.client;

import org.jspecify.annotations.NullMarked;
