package dev.tickwire.internal.engine;

import static java.util.Objects.requireNonNull;

import dev.tickwire.Instance;
import dev.tickwire.internal.Bridge;
import dev.tickwire.internal.guard.Reports;
import dev.tickwire.internal.model.GameModel;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.MDC;

/** The game's own object for one instance, with the name that it has in logs. */
final class Host {
    private static final ClassValue<Boolean> HAS_ON_TICK = new ClassValue<>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
            return type != Instance.class
                    && (Stream.of(type.getDeclaredMethods())
                                    .anyMatch(method -> method.getName().equals("onTick"))
                            || get(type.getSuperclass()));
        }
    };

    final Reports reports;

    private final GameModel game;
    private final Charter charter;
    private @Nullable Instance<?, ?> instance;
    private boolean hasOnTick;
    private final String idText;

    Host(GameModel game, Charter charter, Reports reports) {
        this.game = game;
        this.charter = charter;
        this.reports = reports;
        idText = Long.toString(charter.id());
    }

    GameModel game() {
        return game;
    }

    Charter charter() {
        return charter;
    }

    /** Runs the game's factory. */
    void make(Engine engine) {
        Instance<?, ?> made = requireNonNull(game.factory().get(), "The game's factory returned null");
        Bridge.get().attach(made, engine);
        instance = made;
        hasOnTick = HAS_ON_TICK.get(made.getClass());
    }

    boolean hasOnTick() {
        return hasOnTick;
    }

    boolean isMade() {
        return instance != null;
    }

    Instance<?, ?> instance() {
        return requireNonNull(instance);
    }

    /** Names the game and the instance in whatever this thread logs, the game's own lines included. */
    void enterLogContext() {
        MDC.put("game", game.settings().name());
        MDC.put("instance", idText);
    }

    static void leaveLogContext() {
        MDC.remove("game");
        MDC.remove("instance");
    }

    /** Runs a hook that only informs the game of a player. */
    void tell(String hook, Seat seat, Runnable call) {
        String outer = seat.enterLogContext();
        tell(hook + " for player " + seat.name(), call);
        Seat.leaveLogContext(outer);
    }

    /** Runs a hook that only informs the game, and whose failure is therefore only logged. */
    void tell(String hook, Runnable call) {
        try {
            call.run();
        } catch (Throwable e) {
            report(hook + " threw", e);
        }
    }

    /** Tells of an exception from the game's code. Any thread may call this. */
    void report(String what, Throwable failure) {
        reports.failure(this + ": " + what, failure);
    }

    @Override
    public String toString() {
        return game.settings().name() + " instance " + charter.id();
    }
}
