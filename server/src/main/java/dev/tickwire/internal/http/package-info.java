/** Replies to HTTP requests, static files and origins. Internal: it may change in any release. */
@NullMarked
package dev.tickwire.internal.http;

import org.jspecify.annotations.NullMarked;
