package dev.tickwire.bench;

import dev.tickwire.Game;
import dev.tickwire.bench.scene.Scene;
import dev.tickwire.bench.scene.Sighting;
import dev.tickwire.internal.Bridge;
import dev.tickwire.internal.model.GameModel;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.function.Function;

/** Runs a scene's bots against a server in another process, over loopback WebSockets. */
final class SocketRun {
    /** Long enough for a stopped world to reach every bot, even from a server that is behind. */
    private static final Duration SETTLING = Duration.ofSeconds(3);

    private static final Duration BETWEEN_AUDITS = Duration.ofMillis(250);

    private SocketRun() {}

    static Result run(
            Scene scene,
            Function<GameModel, Dialect> wire,
            ServerProcess server,
            boolean isFloor,
            Duration warmup,
            Duration measured)
            throws IOException, InterruptedException {
        Game game = scene.game(sky -> {});
        Dialect dialect = wire.apply(Bridge.get().model(game));
        boolean hasWitnesses = !isFloor && !scene.isIdle();
        Cast cast = new Cast(scene, dialect, hasWitnesses);
        URI address = URI.create("ws://%s:%d/%s".formatted(SceneServer.HOST, server.port(), scene.name()));
        try (Swarm swarm = new Swarm(address, dialect, !scene.isIdle())) {
            swarm.connect(cast.bots);
            Thread.sleep(warmup.toMillis());
            server.startProfile();
            swarm.call(cast.meter::take);
            Duration cpuBefore = server.cpuTime();
            long startNanos = System.nanoTime();
            Thread.sleep(measured.toMillis());
            Meter.Reading reading = swarm.call(cast.meter::take);
            Duration cpu = server.cpuTime().minus(cpuBefore);
            double seconds = (System.nanoTime() - startNanos) / 1e9;
            server.stopProfile();
            Map<String, Double> costs = new HashMap<>(Map.of("coreShare", cpu.toNanos() / 1e9 / seconds));
            if (!scene.isIdle()) costs.put("cpuUs", reading.perUpdate(cpu.toNanos() / 1000.0));
            Memory memory = server.memory();
            List<List<Sighting>> truth = server.freeze();
            settle(() -> swarm.call(() -> cast.agreesWith(truth)));
            long wrongTables = server.playersAtTables().stream()
                    .filter(count -> count != scene.players())
                    .count();
            List<String> faults = swarm.call(() -> {
                cast.audit(truth);
                if (wrongTables > 0)
                    cast.meter.fault("%d tables don't have %d players".formatted(wrongTables, scene.players()));
                return cast.meter.faults();
            });
            return new Result(scene, costs, seconds, reading, memory, faults);
        }
    }

    private static void settle(BooleanSupplier isSettled) throws InterruptedException {
        for (long left = SETTLING.dividedBy(BETWEEN_AUDITS); left > 0 && !isSettled.getAsBoolean(); left--) {
            Thread.sleep(BETWEEN_AUDITS.toMillis());
        }
    }
}
