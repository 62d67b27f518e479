package dev.tickwire.scenario;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tickwire.Game;
import dev.tickwire.Identity;
import dev.tickwire.Instance;
import dev.tickwire.internal.Bridge;
import dev.tickwire.internal.catalog.CatalogFormat;
import dev.tickwire.internal.engine.Connection;
import dev.tickwire.internal.engine.Engine;
import dev.tickwire.internal.engine.Entrant;
import dev.tickwire.internal.engine.Knock;
import dev.tickwire.internal.engine.SeatBook;
import dev.tickwire.internal.engine.SeatWitness;
import dev.tickwire.internal.engine.Ticket;
import dev.tickwire.internal.model.GameModel;
import dev.tickwire.internal.packed.PackedFormat;
import dev.tickwire.internal.replication.Wishes;
import dev.tickwire.internal.wire.ProtocolException;
import dev.tickwire.internal.wire.packed.Revision;
import java.util.EnumMap;
import java.util.Locale;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/** One instance of a game on the real engine, stepped by hand. */
final class Rig<I extends Instance<?, ?>> {
    static final long INSTANCE_ID = 77;

    final I game;
    final Engine engine;
    final CatalogFormat catalog;
    final GameModel model;
    final SeatBook book;

    /** The real time that the engine is told. */
    long nanos;

    /** What the guests who come from now on speak. */
    Revision revision = Revision.TWO;

    private final Map<Revision, PackedFormat> formats = new EnumMap<>(Revision.class);

    @SuppressWarnings({"unchecked", "rawtypes"}) // The join record is not known here.
    Rig(Class<I> type, I game, UnaryOperator<Game.Builder<?>> settings) {
        Game definition = settings.apply(Game.builder("test", (Class) type, (Supplier) () -> game))
                .build();
        this.game = game;
        model = Bridge.get().model(definition);
        for (Revision each : Revision.values()) formats.put(each, new PackedFormat(model, each));
        catalog = new CatalogFormat(model);
        book = new SeatBook(model, new SplittableRandom(2), SeatWitness.NONE);
        engine = new Engine(model, INSTANCE_ID, "den", new SplittableRandom(1), () -> nanos);
    }

    static Rig<Yard> yard(UnaryOperator<Game.Builder<?>> settings) {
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
        PackedFormat format = formats.get(revision);
        Guest guest = new Guest(model.schema(), revision);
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

    /** Shows a subprotocol such as {@code join.S.C.0}, and gets its answer by the next step. */
    Guest show(String offer, Identity identity, long instanceId) {
        String[] parts = offer.split("\\.", -1);
        Ticket.Purpose purpose = Ticket.Purpose.valueOf(parts[0].toUpperCase(Locale.ROOT));
        PackedFormat format = formats.get(revision);
        Guest guest = new Guest(model.schema(), revision);
        Entrant entrant = new Entrant(Map.of("name", parts[1]), identity, Wishes.NONE);
        guest.connection = seat(
                new Ticket.Secret(purpose, parts[1], parts[2], Long.parseLong(parts[3])),
                new Knock(guest, format, entrant, instanceId));
        return guest;
    }

    /** The secret is also the player's name. */
    Guest enter(String offer) {
        Guest guest = show(offer, Identity.anonymous(), 0);
        step();
        return guest;
    }

    CatalogGuest enterByCatalog(byte[] token, boolean isOwn) {
        CatalogGuest guest = new CatalogGuest(catalog);
        Entrant entrant = new Entrant(Map.of("name", "Cat"), Identity.anonymous(), Wishes.NONE);
        guest.connection = seat(new Ticket.Token(token, isOwn), new Knock(guest, catalog, entrant, 0));
        step();
        return guest;
    }

    private Connection seat(Ticket ticket, Knock knock) {
        try {
            return book.seat(ticket, knock, join -> join.apply(engine));
        } catch (ProtocolException refusal) {
            knock.link().close(refusal.code(), refusal.reason());
            return null;
        }
    }

    boolean step() {
        return engine.step();
    }

    void step(int ticks) {
        for (int i = 0; i < ticks; i++) step();
    }
}
