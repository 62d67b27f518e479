/** Works out what each viewer must be told, for any wire. Internal: it may change in any release. */
@NullMarked
package dev.tickwire.internal.replication;

import org.jspecify.annotations.NullMarked;
