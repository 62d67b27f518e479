package dev.tickwire.bench;

import static java.util.Objects.requireNonNull;

import dev.tickwire.bench.scene.Scene;
import dev.tickwire.internal.model.GameModel;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** The command line of {@code bench/run}. */
@CommandLine.Command(
        name = "bench/run",
        description = "Measures a scene. The last line is the figures, as JSON. A run that is not valid exits with 1.",
        sortOptions = false)
public final class Main implements Callable<Integer> {
    private static final String PACKED_1 = "packed1";
    private static final Map<String, Function<GameModel, Dialect>> WIRES =
            Map.of(PACKED_1, PackedDialect::new, "catalog", CatalogDialect::new);

    @Spec
    private @Nullable CommandSpec spec;

    @Parameters(paramLabel = "SCENE", description = "match, arena or crowd")
    private String sceneName = "";

    @Option(names = "--wire", paramLabel = "WIRE", description = "The wire that the bots speak: packed1 or catalog.")
    private String wire = PACKED_1;

    @ArgGroup
    private Mode mode = new Mode();

    @Option(
            names = "--scale",
            paramLabel = "F",
            description = "Scales the instances, or crowd's players, drones and area.")
    private double scale = 1;

    @Option(names = "--warmup", paramLabel = "S", description = "Seconds before measuring (20).")
    private double warmupSeconds = 20;

    @Option(names = "--seconds", paramLabel = "S", description = "Seconds to measure (20).")
    private double seconds = 20;

    @Option(names = "--server-cpu", hidden = true)
    private @Nullable Integer serverCpu;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Shows this help.")
    boolean help;

    private static final class Mode {
        @Option(names = "--engine", description = "Times the engine alone, with no sockets.")
        boolean engine;

        @Option(names = "--floor", description = "Measures the sockets alone, with frames of the scene's mean size.")
        boolean floor;
    }

    public static void main(String[] args) {
        System.exit(new CommandLine(new Main()).execute(args));
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        CommandLine commandLine = requireNonNull(spec).commandLine();
        Result result = measure(checkedScene(commandLine));
        for (String fault : result.faults()) commandLine.getErr().println("Not valid: " + fault);
        commandLine.getOut().println(result.toJson(wire, mode.engine ? "engine" : mode.floor ? "floor" : "server"));
        return result.isValid() ? 0 : 1;
    }

    private Scene checkedScene(CommandLine commandLine) {
        if (!WIRES.containsKey(wire))
            throw new ParameterException(commandLine, "There is no wire " + wire + ". Give packed1 or catalog.");
        if (!(warmupSeconds >= 0 && seconds > 0)) {
            throw new ParameterException(commandLine, "Give --warmup 0 or more, and --seconds more than 0.");
        }
        try {
            return Scene.of(sceneName, scale);
        } catch (IllegalArgumentException e) {
            throw new ParameterException(commandLine, e.getMessage(), e);
        }
    }

    private Result measure(Scene scene) throws IOException, InterruptedException {
        Duration warmup = Duration.ofMillis((long) (warmupSeconds * 1000));
        Duration measured = Duration.ofMillis((long) (seconds * 1000));
        Function<GameModel, Dialect> dialect = requireNonNull(WIRES.get(wire));
        if (mode.engine) return new EngineRun(scene, dialect).run(warmup, measured);
        int floorBytes = mode.floor ? meanFrameBytes(scene, dialect) : 0;
        try (ServerProcess server = new ServerProcess(sceneName, scale, floorBytes, serverCpu)) {
            return SocketRun.run(scene, dialect, server, mode.floor, warmup, measured);
        }
    }

    private static int meanFrameBytes(Scene scene, Function<GameModel, Dialect> dialect) throws IOException {
        Duration enough = Duration.ofSeconds(2);
        return (int) Math.round(
                new EngineRun(scene, dialect).run(enough, enough).reading().meanBytes());
    }
}
