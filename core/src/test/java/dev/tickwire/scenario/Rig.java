package dev.tickwire.scenario;

import dev.tickwire.Game;
import dev.tickwire.Instance;
import dev.tickwire.internal.Bridge;
import dev.tickwire.internal.engine.Engine;
import dev.tickwire.internal.model.GameModel;
import dev.tickwire.internal.packed.PackedFormat;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.UnaryOperator;

/** One instance of a game on the real engine, stepped by hand. */
final class Rig<I extends Instance<?, ?>> {
    static final long INSTANCE_ID = 77;

    final I game;
    final Engine engine;
    private final GameModel model;
    private final PackedFormat format;

    Rig(Class<I> type, I game, UnaryOperator<Game.Builder> settings) {
        Game definition = settings.apply(Game.builder("test", type, () -> game)).build();
        this.game = game;
        model = Bridge.get().model(definition);
        format = new PackedFormat(model);
        engine = new Engine(model, INSTANCE_ID, "den", new SplittableRandom(1));
    }

    static Rig<Yard> yard(UnaryOperator<Game.Builder> settings) {
        return new Rig<>(
                Yard.class,
                new Yard(),
                builder -> settings.apply(
                        builder.entities(Yard.Ball.class, Yard.Sign.class).events(Yard.Shout.class)));
    }

    static Rig<Yard> yard() {
        return yard(builder -> builder);
    }

    /** Asks for a seat, which the next step gives. */
    Guest knock(Map<String, ?> fields) {
        Guest guest = new Guest(model.schema(), format.messages());
        guest.connection = engine.join(
                guest, format, format.messages().readHello(format.messages().hello(fields)));
        return guest;
    }

    Guest knock(String name) {
        return knock(Map.of("name", name));
    }

    Guest join(String name) {
        Guest guest = knock(name);
        step();
        return guest;
    }

    boolean step() {
        return engine.step();
    }

    void step(int ticks) {
        for (int i = 0; i < ticks; i++) step();
    }
}
