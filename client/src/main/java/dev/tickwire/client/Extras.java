package dev.tickwire.client;

import java.time.Duration;
import java.util.Map;

/**
 * What only the catalog wire tells, as of one update. It never changes. Only Tickwire implements this, and a later
 * release may add methods.
 */
public interface Extras {
    /** Tells whether the whole view has arrived. A large one is filled over several updates. */
    boolean isViewComplete();

    /** Tells whether this update began the view afresh. All but the instance and the client's own player was gone. */
    boolean isReset();

    /** Tells whether the server is failing to keep its tick rate. */
    boolean isOverloaded();

    /** Returns how long a tick lasts, which is longer than usual while the server is overloaded. */
    Duration tickPeriod();

    /**
     * Returns one of the game's grids of counts.
     *
     * @throws IllegalArgumentException if the game has no such grid
     */
    Grid grid(String name);

    /**
     * Returns the newest metrics, each under its name or as {@code name[label]}. There are none unless they were
     * {@linkplain Client.Builder#stats asked for}.
     */
    Map<String, Double> stats();

    /**
     * Returns the records {@code cells} and {@code view}, which tell how the server picks what to send. There are none
     * unless they were {@linkplain Client.Builder#debug asked for} and the game allows it.
     */
    Fields debug();

    /** Returns how many of the server's records made no sense for what the client held. A correct server sends none. */
    long anomalies();
}
