package dev.tickwire;

/**
 * Tells clients of things that happen once. An event is a record listed in {@link Game.Builder#events}. Its values are
 * read at the call, and it travels with the next update, in order. Only Tickwire implements this, and a later release
 * may add methods.
 */
public interface Events {
    /** Sends an event to every player who is here now, or is in {@link Instance#onJoin}. */
    void toAll(Record event);

    /** Sends an event to one player. To a bot, or a player who has left, it sends nothing. */
    void to(Player player, Record event);

    /** Sends an event to the players who are within a radius of a point when the next update is made. */
    void near(double x, double y, double radius, Record event);

    /**
     * Sends an event to the players who have an entity in view at the next update, or had it until it was destroyed. So
     * it reaches no one from whom the entity is {@linkplain Entity#visibleTo hidden}.
     */
    void toViewers(Entity entity, Record event);

    /**
     * Sends one player up to 64 KiB in a format of the game's own, with the next update. Only the catalog wire carries
     * them: a packed client is sent nothing.
     *
     * @param type tells the client what they are, and is not negative
     */
    void bytesTo(Player player, int type, byte[] bytes);

    /** Does what {@link #bytesTo} does for every player. */
    void bytesToAll(int type, byte[] bytes);
}
