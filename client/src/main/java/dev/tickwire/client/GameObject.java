package dev.tickwire.client;

/**
 * A player or an entity as of one update, or an event that a test's client has heard. Only Tickwire implements this, and
 * a later release may add methods.
 */
public interface GameObject extends Fields {
    /** Returns the entity's or event's type, or {@code "player"}. */
    String type();

    /**
     * Returns the number by which to follow this object from one view to the next. It is this client's own, and an
     * object that leaves the view comes back with a new one. After a drop, so does all but the client's own player. An
     * event's means nothing.
     */
    long key();
}
