package dev.tickwire.redis.drill;

/** The two releases of the game, whose schemas differ. */
enum Version {
    OLD,
    NEW
}
