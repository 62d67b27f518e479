package dev.tickwire.scenario;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tickwire.Game;
import dev.tickwire.Identity;
import dev.tickwire.Instance;
import dev.tickwire.internal.Bridge;
import dev.tickwire.internal.catalog.CatalogFormat;
import dev.tickwire.internal.engine.Engine;
import dev.tickwire.internal.engine.Entrant;
import dev.tickwire.internal.model.GameModel;
import dev.tickwire.internal.packed.PackedFormat;
import dev.tickwire.internal.replication.Wishes;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.UnaryOperator;

/** One instance of a game on the real engine, stepped by hand. */
final class Rig<I extends Instance<?, ?>> {
    static final long INSTANCE_ID = 77;

    final I game;
    final Engine engine;
    final CatalogFormat catalog;
    final GameModel model;

    /** The real time that the engine is told. */
    long nanos;

    private final PackedFormat format;

    Rig(Class<I> type, I game, UnaryOperator<Game.Builder> settings) {
        Game definition = settings.apply(Game.builder("test", type, () -> game)).build();
        this.game = game;
        model = Bridge.get().model(definition);
        format = new PackedFormat(model);
        catalog = new CatalogFormat(model);
        engine = new Engine(model, INSTANCE_ID, "den", new SplittableRandom(1), () -> nanos);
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

    /** Asks for a seat on the catalog wire, which the next step gives. */
    CatalogGuest knockByCatalog(String name, Identity identity, Wishes wishes) {
        CatalogGuest guest = new CatalogGuest(catalog);
        byte[] payload = "{\"name\":\"%s\"}".formatted(name).getBytes(UTF_8);
        guest.connection = engine.join(guest, catalog, new Entrant(catalog.readJoin(payload), identity, wishes));
        return guest;
    }

    CatalogGuest joinByCatalog(String name, Identity identity, Wishes wishes) {
        CatalogGuest guest = knockByCatalog(name, identity, wishes);
        step();
        return guest;
    }

    CatalogGuest joinByCatalog(String name) {
        return joinByCatalog(name, Identity.anonymous(), Wishes.NONE);
    }

    boolean step() {
        return engine.step();
    }

    void step(int ticks) {
        for (int i = 0; i < ticks; i++) step();
    }
}
