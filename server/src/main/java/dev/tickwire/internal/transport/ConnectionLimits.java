package dev.tickwire.internal.transport;

/** What a server bears from all its peers, from each address, and on each socket. */
public record ConnectionLimits(
        int connections,
        int unseatedPerAddress,
        int heldSeatsPerAddress,
        int roomsPerAddress,
        int unknownRoomsPerMinute,
        int requestsPerSecond,
        int pingsPerSecond) {
    public static final ConnectionLimits USUAL = new ConnectionLimits(50_000, 64, 256, 64, 30, 200, 256);
}
