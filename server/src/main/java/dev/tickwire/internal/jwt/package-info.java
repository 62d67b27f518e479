/** Checks JSON Web Tokens with Nimbus. Internal: it may change in any release. */
@NullMarked
package dev.tickwire.internal.jwt;

import org.jspecify.annotations.NullMarked;
