package dev.tickwire.client;

/** A listener's registration. Only Tickwire implements this, and a later release may add methods. */
public interface Subscription {
    /** Removes the listener. A call that has begun on another thread still finishes. */
    void unsubscribe();
}
