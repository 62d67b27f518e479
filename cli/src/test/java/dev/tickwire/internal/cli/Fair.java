package dev.tickwire.internal.cli;

import dev.tickwire.Arrival;
import dev.tickwire.Command;
import dev.tickwire.Departure;
import dev.tickwire.Entity;
import dev.tickwire.Game;
import dev.tickwire.Identity;
import dev.tickwire.Instance;
import dev.tickwire.MaxSize;
import dev.tickwire.Past;
import dev.tickwire.Player;
import dev.tickwire.Range;
import dev.tickwire.Refusal;
import dev.tickwire.Sync;
import dev.tickwire.math.Quat;
import dev.tickwire.math.Vec2;
import dev.tickwire.server.Server;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A game whose commands take every type, and that sends each visitor away after so many of them. */
final class Fair extends Instance<Fair.Join, Fair.Visitor> {
    /** It would clear a terminal, forge a line, retitle the window and reverse what follows. */
    static final String HOSTILE = "\u001b[2J\nforged\u009b0m\u001b]0;x\u0007\u202e\u007f";

    enum Ride {
        WHEEL,
        SLIDE,
        GHOSTS
    }

    record Party(@Range(min = 1, max = 6) int size, Ride first) {}

    record Join(
            @MaxSize(bytes = 40) String name,
            @Range(min = 3, max = 9) int age,
            Ride ride,
            @Nullable Party party) {}

    record Walk(
            @Range(min = -3, max = 3) int steps,
            @Range(min = 0.25, max = 1.5, decimals = 2) double pace,

            @Sync(as = Sync.Role.ANGLE) @Range(min = 0, max = 6.283, decimals = 3) double heading,

            @Range(min = -5, max = 5, decimals = 1) Vec2 towards,
            Quat facing,
            int any,
            float real,
            boolean runs) {}

    record Nothing() {}

    @SuppressWarnings("ArrayRecordComponent")
    record Order(
            @MaxSize(bytes = 5) String word,
            @MaxSize(bytes = 3) byte[] coupon,
            @MaxSize(items = 3) List<@Range(min = 10, max = 12) Integer> numbers,
            @MaxSize(items = 2) Map<Ride, List<Party>> plans,
            @MaxSize(items = 2) Map<@Range(min = 1, max = 6) Integer, Nothing> marks,
            @Nullable Party party,
            @Sync(as = Sync.Role.TICK) long when,
            @Nullable Visitor friend) {}

    record Bell(@MaxSize(bytes = 40) String words) {}

    static final class Visitor extends Player {
        @Sync @MaxSize(bytes = 40) String name;
        @Sync(as = Sync.Role.X) @Range(min = 0, max = 1000) int x = 500;
        @Sync(as = Sync.Role.Y) @Range(min = 0, max = 1000) int y = 500;
        @Sync @Nullable
        Visitor friend;

        int commands;
    }

    static final class Balloon extends Entity {
        @Sync @Range(min = 0, max = 9) int height;
    }

    /** What the game was given, for a test to read. */
    static final class Log {
        final List<Join> joins = new CopyOnWriteArrayList<>();
        final List<String> tokens = new CopyOnWriteArrayList<>();
        final List<Record> params = new CopyOnWriteArrayList<>();
        final BlockingQueue<String> happenings = new LinkedBlockingQueue<>();

        void await(String happening) throws InterruptedException {
            while (!happenings.take().equals(happening)) {}
        }
    }

    /** A server on loopback, with the game on both wires and a TCP port. */
    static final class Served implements AutoCloseable {
        final Log log = new Log();
        final String url;
        private final String tcpUrl;
        private final Server server;

        Served(int commandsEach) {
            Game game = Game.builder("fair", Fair.class, () -> new Fair(log, commandsEach))
                    .entities(Balloon.class)
                    .events(Bell.class)
                    .tickRate(60)
                    .sendRate(30)
                    .roomsOnDemand()
                    .admission(applicant -> {
                        log.tokens.add(applicant.token());
                        if (applicant.token().equals("bad")) throw new Refusal(4321, HOSTILE);
                        return CompletableFuture.completedFuture(Identity.anonymous());
                    })
                    .build();
            server = Server.builder()
                    .game(game)
                    .port(0)
                    .tcpPort(game, 0)
                    .maxLoad(1)
                    .start();
            url = "http://127.0.0.1:" + server.port() + "/fair";
            tcpUrl = "tcp://127.0.0.1:" + server.tcpPort(game);
        }

        /** Runs a command by one of the ways in: packed, catalog or tcp. */
        Run run(String command, String way, Object... more) {
            Stream<String> place =
                    way.equals("tcp") ? Stream.of(command, tcpUrl) : Stream.of(command, url, "--wire", way);
            return Run.tickwire(Stream.concat(place, Stream.of(more)).toArray());
        }

        @Override
        public void close() {
            server.close();
        }
    }

    private final Log log;
    private final int commandsEach;
    private @Nullable Balloon balloon;

    Fair(Log log, int commandsEach) {
        this.log = log;
        this.commandsEach = commandsEach;
    }

    @Override
    protected Visitor onJoin(Arrival<Join> arrival) {
        log.joins.add(arrival.fields());
        Visitor visitor = new Visitor();
        visitor.name = arrival.fields().name();
        if (balloon == null) balloon = spawn(new Balloon());
        return visitor;
    }

    @Override
    protected void onTick(double dt) {
        if (balloon == null || tick() % 4 != 0) return;
        if (++balloon.height == 5) {
            destroy(balloon);
            balloon = spawn(new Balloon());
            events().toAll(new Bell(HOSTILE));
        }
    }

    @Override
    protected void onLeave(Visitor visitor, Departure departure) {
        log.happenings.add(departure.reason().name());
    }

    @Command
    void walk(Visitor visitor, Walk walk, Past seen) {
        note(visitor, walk);
    }

    @Command
    void order(Visitor visitor, Order order) {
        note(visitor, order);
    }

    @SuppressWarnings("DoNotCallSuggester")
    @Command(perSecond = 40)
    void shout(Visitor visitor) {
        throw new Refusal(200, HOSTILE);
    }

    @Command(perSecond = 0.25)
    void rest(Visitor visitor) {}

    private void note(Visitor visitor, Record params) {
        log.params.add(params);
        log.happenings.add("command");
        if (++visitor.commands == commandsEach) seats().kick(visitor, 4200, HOSTILE);
    }
}
