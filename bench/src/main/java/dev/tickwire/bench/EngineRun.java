package dev.tickwire.bench;

import com.sun.management.ThreadMXBean;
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
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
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
    private static final ThreadMXBean THREADS = ManagementFactory.getPlatformMXBean(ThreadMXBean.class);

    private final Scene scene;
    private final List<Sky<?>> skies = new ArrayList<>();
    private final List<Engine> engines = new ArrayList<>();
    private final List<Seat> seats = new ArrayList<>();
    private final Dialect dialect;
    private final Cast cast;
    private long tick;
    private long engineNanos;
    private long allocatedBytes;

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

    Result run(Duration warmup, Duration measured, Profile profile) throws IOException {
        spin(warmup);
        cast.meter.take();
        long firstTick = tick;
        engineNanos = 0;
        allocatedBytes = 0;
        profile.start();
        spin(measured);
        profile.stop();
        double gameSeconds = (tick - firstTick) / (double) Scene.RATE;
        Meter.Reading reading = cast.meter.take();
        Map<String, Double> costs = Map.of(
                "engineUs", reading.perUpdate(engineNanos / 1000.0),
                "allocatedBytes", reading.perUpdate((double) allocatedBytes));
        Memory memory = Memory.ofThisProcess();
        List<CompletableFuture<List<Sighting>>> truths =
                skies.stream().map(Sky::freeze).toList();
        step();
        cast.audit(truths.stream().map(truth -> truth.getNow(List.of())).toList());
        return new Result(scene, costs, gameSeconds, reading, memory, cast.meter.faults());
    }

    private void spin(Duration duration) {
        long startNanos = System.nanoTime();
        do {
            step();
        } while (System.nanoTime() - startNanos < duration.toNanos());
    }

    private void step() {
        tick++;
        for (int i = (int) (tick % TICKS_PER_COMMAND); i < seats.size(); i += TICKS_PER_COMMAND)
            seats.get(i).steer();
        if (dialect.pingHz() > 0) {
            int ticksPerPing = Scene.RATE / dialect.pingHz();
            for (int i = (int) (tick % ticksPerPing); i < seats.size(); i += ticksPerPing)
                seats.get(i).ping();
        }
        long allocatedBefore = THREADS.getCurrentThreadAllocatedBytes();
        long startNanos = System.nanoTime();
        for (Engine engine : engines) engine.step();
        engineNanos += System.nanoTime() - startNanos;
        allocatedBytes += THREADS.getCurrentThreadAllocatedBytes() - allocatedBefore;
        for (Seat seat : seats) seat.passOn();
    }

    /** Holds a bot's messages until the clock has stopped. Once warm it allocates nothing, as that would count. */
    private final class Seat implements Link {
        private final Bot bot;
        private final Consumer<byte[]> toEngine;
        private int[] ends = new int[2];
        private int heldMessages;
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
            for (int i = 0; i < heldMessages; i++) {
                int end = ends[i];
                bot.receive(Unpooled.wrappedBuffer(held, start, end - start), tick * TICK_NANOS);
                start = end;
            }
            heldMessages = 0;
            heldBytes = 0;
        }

        @Override
        public boolean isReady() {
            return true;
        }

        @Override
        public void send(byte[] bytes, int length) {
            if (heldBytes + length > held.length) held = Arrays.copyOf(held, 2 * (heldBytes + length));
            System.arraycopy(bytes, 0, held, heldBytes, length);
            heldBytes += length;
            if (heldMessages == ends.length) ends = Arrays.copyOf(ends, 2 * heldMessages);
            ends[heldMessages++] = heldBytes;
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
