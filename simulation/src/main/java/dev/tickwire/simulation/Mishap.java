package dev.tickwire.simulation;

/** What can go wrong with a cable. */
enum Mishap {
    /** The server's socket has no room for a while, so its viewer is skipped. */
    BACK_UP,
    /** What the client sends is held up, and then arrives all at once. */
    STALL_UP,
    /** So is what the server sends. */
    STALL_DOWN,
    /** It breaks, and both ends learn of that. */
    RESET,
    /** The client learns of it, and the server's socket still looks alive. */
    HALF_OPEN,
    /** The server learns of it, and the client's socket still looks alive. */
    ORPHAN,
    /** Neither learns of it. */
    BLACK_HOLE,
    /** Commands still arrive, and their acks don't. */
    DEAF,
    /** The client gives up on it, and what it had sent arrives late, perhaps after its next hello. */
    STRAGGLER
}
