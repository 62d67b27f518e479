package dev.tickwire;

import static java.util.Objects.requireNonNull;

import dev.tickwire.internal.engine.Engine;
import java.util.Collection;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Executor;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * One running copy of a game: a match, a room, a world. Extend it, mark its own state with {@link Sync} and what
 * clients may ask with {@link Command}, and override the hooks that you need.
 *
 * <p>Each tick runs the joins, commands and leaves that have come in, then the timers that are due, then {@link
 * #onTick}. All of an instance's code runs on one thread, so it takes no locks and must not block. The methods here
 * throw in the constructor and, apart from {@link #executor()}, on any other thread.
 *
 * @param <J> the record of what a client gives when it joins
 * @param <P> the game's player
 */
public abstract class Instance<J extends Record, P extends Player> {
    transient @Nullable Engine engine;

    /** Makes an instance that is not running yet. Set its world up in {@link #onCreate}. */
    protected Instance() {}

    /** Runs once, before the first join. */
    protected void onCreate(Creation creation) {}

    /**
     * Makes the player for a client that has arrived, or throws a {@link Refusal}. Tickwire spawns the player, unless
     * it is already in the world with no client, or is a {@linkplain Arrival#isSpectator spectator}'s.
     */
    protected abstract P onJoin(Arrival<J> arrival);

    /**
     * Runs when a player's link is lost and its seat is held. The player stays in the world. Next comes {@link #onResume},
     * or {@link #onLeave} when the {@linkplain Game.Builder#grace grace} is over.
     */
    protected void onDrop(P player) {}

    /** Runs when a player's client is back, or a reloaded page has taken its place. A drop always comes before it. */
    protected void onResume(P player) {}

    /** Runs exactly once for each join, when the player has been taken out of the world. */
    protected void onLeave(P player, Departure departure) {}

    /**
     * Advances the game by one tick. If it throws, this instance ends, and no other.
     *
     * @param dt a tick's length in seconds, which never varies
     */
    protected void onTick(double dt) {}

    /** Runs when the server is going to stop, and takes no new clients. It is the time to wind the game up. */
    protected void onDrain(Drain drain) {}

    /** Runs last, when every player has left. */
    protected void onDispose(Disposal disposal) {}

    /** Puts an entity, or a player with no client, into the world, and returns it. */
    public final <E extends Entity> E spawn(E entity) {
        running().spawn(entity);
        return entity;
    }

    /** Takes an entity or bot out of the world, if it is still there. For a client's player, use {@link Seats#kick}. */
    public final void destroy(@Nullable Entity entity) {
        Engine running = running();
        if (entity != null) running.destroy(entity);
    }

    /** Returns the players, bots included, as a live collection like those of {@link World#all}. */
    @SuppressWarnings("unchecked") // Only objects of the game's player class are let into the world as players.
    public final Collection<P> players() {
        return (Collection<P>) world().all(Player.class);
    }

    /** Returns the number of the current tick, which is 0 in {@link #onCreate}. */
    public final long tick() {
        return running().tick();
    }

    /** Returns the ways to find entities. */
    public final World world() {
        return running().world();
    }

    /** Returns the ways to send events. */
    public final Events events() {
        return running().events();
    }

    /** Returns the ways to run code on a later tick. */
    public final Timers timers() {
        return running().timers();
    }

    /** Returns what there is to know and do about players' connections. */
    public final Seats seats() {
        return running().seats();
    }

    /** Returns this instance's random numbers, which players can't predict from those that they have seen. */
    public final RandomGenerator random() {
        return running().random();
    }

    /**
     * Returns the way back from another thread: a task handed to it runs at the start of the next tick. Once the
     * instance has ended, tasks are dropped.
     */
    public final Executor executor() {
        return attached().executor();
    }

    /** Ends the instance after this tick. Clients get its last state, and then a close with code 1000 and the reason. */
    public final void end(String reason) {
        running().end(reason, null);
    }

    /** Does what {@link #end(String)} does, and leaves a {@linkplain Disposal#result result}, which no client is sent. */
    public final void end(String reason, Object result) {
        running().end(reason, requireNonNull(result, "result"));
    }

    /** Makes a stopping server wait for some work, such as a save from {@link #onDispose}. A failure of it is logged. */
    public final void track(CompletionStage<?> work) {
        running().track(requireNonNull(work, "work"));
    }

    private Engine running() {
        Engine running = attached();
        running.requireOwnThread();
        return running;
    }

    private Engine attached() {
        if (engine == null) {
            throw new IllegalStateException(getClass().getSimpleName()
                    + " is not running yet. Move this call from its constructor or field initializer to onCreate.");
        }
        return engine;
    }
}
