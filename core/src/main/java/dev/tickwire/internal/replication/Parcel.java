package dev.tickwire.internal.replication;

/** Bytes in a game's own format, which nothing changes once they are here. */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record Parcel(int type, byte[] bytes) implements Outbox.Mail {}
