package dev.tickwire.internal.replication;

import org.jspecify.annotations.Nullable;

/**
 * How a connection begins.
 *
 * @param resumeToken for a wire on which the server makes them, or null
 * @param isReturn whether the same client carries on from an earlier connection, and so may still hold objects
 * @param ack the number of the last command that earlier connections had consumed, if this one counts on from them
 */
@SuppressWarnings("ArrayRecordComponent") // It is never compared.
public record Greeting(Wishes granted, byte @Nullable [] resumeToken, boolean isReturn, long ack) {}
