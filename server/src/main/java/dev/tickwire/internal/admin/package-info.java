/** The admin port: the dashboard, its API and the metrics' text. */
@NullMarked
package dev.tickwire.internal.admin;

import org.jspecify.annotations.NullMarked;
