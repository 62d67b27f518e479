package dev.tickwire.simulation;

import static dev.tickwire.Sync.Role.TICK;

import dev.tickwire.Arrival;
import dev.tickwire.Command;
import dev.tickwire.Creation;
import dev.tickwire.Departure;
import dev.tickwire.Disposal;
import dev.tickwire.Instance;
import dev.tickwire.MaxSize;
import dev.tickwire.Refusal;
import dev.tickwire.Sync;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The game. Its subclasses differ in their players, and in whether they move on every tick or by timers. */
abstract class Arena<P extends Pawn> extends Instance<Arena.Join, P> {
    static final int KICK_CODE = 4100;

    record Join(int visitor) {}

    /** @param book which {@link Orders} it is from */
    record Order(
            int book,
            int number,
            Things.@Nullable Crate crate,
            @Nullable Pawn pawn) {}

    record Signal(
            int number,
            Things.@Nullable Crate crate,
            @Nullable Pawn pawn) {}

    record Chime(int number, @Sync(as = TICK) long tick) {}

    @Sync int round;
    @Sync @Nullable
    Pawn leader;

    /** Each value is its key's serial, by which the checks pair the entries off. */
    @Sync @MaxSize(items = Things.MOST_ITEMS) final Map<Things.Crate, Integer> claims = new LinkedHashMap<>();

    final Stage stage;
    final Cast cast = new Cast(this);
    final Chronicle chronicle;
    final Moves moves;

    Arena(Stage stage) {
        this.stage = stage;
        chronicle = new Chronicle(this);
        moves = new Moves(this, stage.dice.split());
    }

    abstract P newPawn();

    @Override
    protected void onCreate(Creation creation) {
        stage.attendance.created(this);
        moves.begin();
    }

    @Override
    protected P onJoin(Arrival<Join> arrival) {
        P pawn = newPawn();
        pawn.visitor = arrival.fields().visitor();
        pawn.isSpectator = arrival.isSpectator();
        pawn.firstEvent = chronicle.nextEvent();
        stage.attendance.joined(pawn);
        moves.welcome(pawn);
        cast.noteBirth(pawn);
        return pawn;
    }

    @Override
    protected void onDrop(P pawn) {
        stage.attendance.dropped(pawn, tick());
        moves.announce();
    }

    @Override
    protected void onResume(P pawn) {
        pawn.firstEvent = chronicle.nextEvent();
        stage.attendance.resumed(pawn);
        moves.announce();
    }

    @Override
    protected void onLeave(P pawn, Departure departure) {
        stage.attendance.left(pawn, departure.reason(), tick());
        // The last send is written down after the tick, and must find the world as it was.
        if (departure.reason() != Departure.Reason.INSTANCE_ENDED) cast.noteDeath(pawn);
    }

    @Override
    protected void onDispose(Disposal disposal) {
        stage.attendance.disposed(disposal.reason());
    }

    @Command(spectators = true)
    void order(P pawn, Order order) {
        Orders book = stage.orders.get(order.book());
        book.noteRun(order, pawn, cast);
        pawn.ordersRun++;
        if (Orders.isToBeRefused(order.number())) throw new Refusal(Orders.reasonFor(order.number()));
        moves.answer();
    }

    @Command(spectators = true, perTick = 2)
    void orderSlowly(P pawn, Order order) {
        order(pawn, order);
    }

    static class Open extends Arena<Pawn> {
        Open(Stage stage) {
            super(stage);
        }

        @Override
        Pawn newPawn() {
            return new Pawn(stage.nextSerial());
        }
    }

    static class Secret extends Arena<Secrets.Spy> {
        Secret(Stage stage) {
            super(stage);
        }

        @Override
        Secrets.Spy newPawn() {
            return new Secrets.Spy(stage.nextSerial());
        }
    }

    static final class TickingOpen extends Open {
        TickingOpen(Stage stage) {
            super(stage);
        }

        @Override
        protected void onTick(double dt) {
            moves.tick();
        }
    }

    static final class TickingSecret extends Secret {
        TickingSecret(Stage stage) {
            super(stage);
        }

        @Override
        protected void onTick(double dt) {
            moves.tick();
        }
    }
}
