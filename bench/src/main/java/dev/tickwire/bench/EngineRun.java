package dev.tickwire.bench;

import dev.tickwire.Game;
import dev.tickwire.bench.scene.Scene;
import dev.tickwire.bench.scene.Sighting;
import dev.tickwire.bench.scene.Sky;
import dev.tickwire.internal.Bridge;
import dev.tickwire.internal.engine.Engine;
import dev.tickwire.internal.engine.Link;
import dev.tickwire.internal.model.GameModel;
import io.netty.buffer.Unpooled;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * Runs a scene with no sockets, one tick straight after another. Only the engine's steps are timed, with a copy of each
 * frame as a socket would make. The pace is in game time.
 */
final class EngineRun {
    private static final long TICK_NANOS = 1_000_000_000L / Scene.RATE;
    private static final int TICKS_PER_COMMAND = Scene.RATE / Bot.COMMANDS_PER_SECOND;

    private final Scene scene;
    private final List<Sky<?>> skies = new ArrayList<>();
    private final List<Engine> engines = new ArrayList<>();
    private final List<Seat> seats = new ArrayList<>();
    private final Dialect dialect;
    private final Cast cast;
    private long tick;

    EngineRun(Scene scene, Function<GameModel, Dialect> wire) {
        this.scene = scene;
        Game game = scene.game(skies::add);
        GameModel model = Bridge.get().model(game);
        dialect = wire.apply(model);
        cast = new Cast(scene, dialect, true);
        for (int id = 1; id <= scene.instances(); id++)
            engines.add(new Engine(model, id, null, Engine.unguessableRandom()));
        for (Bot bot : cast.bots) seats.add(new Seat(bot, engines.get(seats.size() / scene.players())));
    }

    Result run(Duration warmup, Duration measured) throws IOException {
        spin(warmup);
        cast.meter.take();
        long firstTick = tick;
        Duration cost = spin(measured);
        double gameSeconds = (tick - firstTick) / (double) Scene.RATE;
        Meter.Reading reading = cast.meter.take();
        Memory memory = Memory.ofThisProcess();
        List<CompletableFuture<List<Sighting>>> truths =
                skies.stream().map(Sky::freeze).toList();
        step();
        cast.audit(truths.stream().map(truth -> truth.getNow(List.of())).toList());
        return new Result(scene, "engineUs", cost, gameSeconds, reading, memory, cast.meter.faults());
    }

    /** Returns the time that the engine took. */
    private Duration spin(Duration duration) {
        long startNanos = System.nanoTime();
        long engineNanos = 0;
        do {
            engineNanos += step();
        } while (System.nanoTime() - startNanos < duration.toNanos());
        return Duration.ofNanos(engineNanos);
    }

    private long step() {
        tick++;
        for (int i = (int) (tick % TICKS_PER_COMMAND); i < seats.size(); i += TICKS_PER_COMMAND)
            seats.get(i).steer();
        if (dialect.pingHz() > 0) {
            int ticksPerPing = Scene.RATE / dialect.pingHz();
            for (int i = (int) (tick % ticksPerPing); i < seats.size(); i += ticksPerPing)
                seats.get(i).ping();
        }
        long startNanos = System.nanoTime();
        for (Engine engine : engines) engine.step();
        long engineNanos = System.nanoTime() - startNanos;
        for (Seat seat : seats) seat.passOn();
        return engineNanos;
    }

    /** Holds a bot's messages until the clock has stopped. */
    private final class Seat implements Link {
        private final Bot bot;
        private final Consumer<byte[]> toEngine;
        private final List<Integer> ends = new ArrayList<>();
        private byte[] held = {};
        private int heldBytes;

        Seat(Bot bot, Engine engine) {
            this.bot = bot;
            toEngine = dialect.join(engine, this, bot.hello());
        }

        void steer() {
            toEngine.accept(bot.nextCommand());
        }

        void ping() {
            toEngine.accept(bot.ping(tick * TICK_NANOS));
        }

        void passOn() {
            int start = 0;
            for (int end : ends) {
                bot.receive(Unpooled.wrappedBuffer(held, start, end - start), tick * TICK_NANOS);
                start = end;
            }
            ends.clear();
            heldBytes = 0;
        }

        @Override
        public boolean isReady() {
            return true;
        }

        @Override
        public void send(byte[] bytes, int length) {
            if (heldBytes + length > held.length) held = Arrays.copyOf(held, heldBytes + length);
            System.arraycopy(bytes, 0, held, heldBytes, length);
            heldBytes += length;
            ends.add(heldBytes);
        }

        @Override
        public void close(int code, String reason) {
            bot.closed(code, reason);
        }

        @Override
        public Duration rtt() {
            return Duration.ZERO;
        }
    }
}
