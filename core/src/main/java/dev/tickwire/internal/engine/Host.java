package dev.tickwire.internal.engine;

import static java.util.Objects.requireNonNull;

import dev.tickwire.Instance;
import dev.tickwire.internal.Bridge;
import dev.tickwire.internal.model.GameModel;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The game's own object for one instance, with the name that it has in logs. */
final class Host {
    private static final Logger LOG = LoggerFactory.getLogger(Host.class);

    private final GameModel game;
    private final long id;
    private @Nullable Instance<?, ?> instance;

    Host(GameModel game, long id) {
        this.game = game;
        this.id = id;
    }

    GameModel game() {
        return game;
    }

    long id() {
        return id;
    }

    /** Runs the game's factory. */
    void make(Engine engine) {
        Instance<?, ?> made = requireNonNull(game.factory().get(), "The game's factory returned null");
        Bridge.get().attach(made, engine);
        instance = made;
    }

    boolean isMade() {
        return instance != null;
    }

    Instance<?, ?> instance() {
        return requireNonNull(instance);
    }

    /** Runs a hook that only informs the game, and whose failure is therefore only logged. */
    void tell(String hook, Runnable call) {
        try {
            call.run();
        } catch (Throwable e) {
            LOG.error("{}: {} threw", this, hook, e);
        }
    }

    @Override
    public String toString() {
        return game.settings().name() + " instance " + id;
    }
}
