package dev.tickwire.bench;

import static java.util.Objects.requireNonNull;

import com.sun.management.UnixOperatingSystemMXBean;
import dev.tickwire.bench.scene.Scene;
import dev.tickwire.internal.engine.Engine;
import dev.tickwire.internal.model.GameModel;
import dev.tickwire.internal.wire.packed.Revision;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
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
    private static final String NEWEST = "packed2";
    private static final Map<String, Function<GameModel, Dialect>> WIRES = Map.of(
            "packed1",
            model -> new PackedDialect(model, Revision.ONE),
            NEWEST,
            model -> new PackedDialect(model, Revision.TWO),
            "catalog",
            CatalogDialect::new);

    private static final int SPARE_FILES = 200;
    private static final String MEASURED = "--measured-jvm";

    @Spec
    private @Nullable CommandSpec spec;

    @Parameters(paramLabel = "SCENE", description = "match, arena, crowd or idle")
    private String sceneName = "";

    @Option(
            names = "--wire",
            paramLabel = "WIRE",
            description = "The wire that the bots speak: packed1, packed2 (the default) or catalog.")
    private String wire = NEWEST;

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

    @Option(names = "--players", paramLabel = "N", description = "For idle: the players at each table (3), or 0.")
    private @Nullable Integer players;

    @Option(
            names = "--frame-bytes",
            paramLabel = "N",
            description = "For --floor: the size of a frame, which saves a short run of the engine to find it.")
    private @Nullable Integer frameBytes;

    @Option(
            names = "--jvm-flag",
            paramLabel = "FLAG",
            description = "Gives the measured JVM a flag, after the recommended ones. It may be repeated.")
    private List<String> jvmFlags = new ArrayList<>();

    @Option(names = "--plain-jvm", description = "Leaves out the recommended flags.")
    private boolean plainJvm;

    @Option(
            names = "--profile",
            paramLabel = "FILE",
            description = "Records the measured window with JFR, and prints its top methods. It slows the run.")
    private @Nullable Path profile;

    /** The engine is run by a second JVM with the same arguments and this one, so that it can have flags. */
    @Option(names = MEASURED, hidden = true)
    private boolean isMeasuredJvm;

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
        System.exit(new CommandLine(new Main())
                .setExecutionExceptionHandler((e, commandLine, parsed) -> {
                    if (!(e instanceof IOException)) throw e;
                    commandLine.getErr().println(e.getMessage());
                    return 1;
                })
                .execute(args));
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        CommandLine commandLine = requireNonNull(spec).commandLine();
        Scene scene = checkedScene(commandLine);
        checkOptions(commandLine, scene);
        if (mode.engine && !isMeasuredJvm) return runInMeasuredJvm(commandLine);
        Result result = measure(players == null ? scene : scene.withPlayers(players));
        if (profile != null)
            Profile.summarize(profile, mode.engine ? Engine.class.getName() : "", commandLine.getErr());
        for (String fault : result.faults()) commandLine.getErr().println("Not valid: " + fault);
        String json = result.toJson(wire, mode.engine ? "engine" : mode.floor ? "floor" : "server", jvm().flags());
        if (isMeasuredJvm) Child.answer(json);
        else commandLine.getOut().println(json);
        return result.isValid() ? 0 : 1;
    }

    private Scene checkedScene(CommandLine commandLine) {
        if (!WIRES.containsKey(wire))
            throw new ParameterException(
                    commandLine, "There is no wire " + wire + ". Give packed1, packed2 or catalog.");
        if (!(warmupSeconds >= 0 && seconds > 0)) {
            throw new ParameterException(commandLine, "Give --warmup 0 or more, and --seconds more than 0.");
        }
        try {
            return Scene.of(sceneName, scale);
        } catch (IllegalArgumentException e) {
            throw new ParameterException(commandLine, e.getMessage(), e);
        }
    }

    private void checkOptions(CommandLine commandLine, Scene scene) {
        if (scene.isIdle() && (mode.engine || mode.floor || wire.equals("catalog")))
            throw new ParameterException(commandLine, "idle runs only on the real server, and on a packed wire.");
        if (players != null && !(scene.isIdle() && players >= 0))
            throw new ParameterException(commandLine, "--players is for idle, and is 0 or more.");
        if (frameBytes != null && !(mode.floor && frameBytes > 0))
            throw new ParameterException(commandLine, "--frame-bytes is for --floor, and is 1 or more.");
        if (profile != null
                && (Files.isDirectory(profile)
                        || !Files.isDirectory(
                                requireNonNull(profile.toAbsolutePath().getParent()))))
            throw new ParameterException(commandLine, "Give --profile a file in a folder that exists, not " + profile);
        long sockets = mode.engine ? 0 : (long) scene.instances() * (players == null ? scene.players() : players);
        if (ManagementFactory.getOperatingSystemMXBean() instanceof UnixOperatingSystemMXBean system
                && sockets + SPARE_FILES > system.getMaxFileDescriptorCount()) {
            throw new ParameterException(
                    commandLine,
                    "This takes %d sockets, and a process may open %d files. Raise ulimit -n, or give a lower --scale."
                            .formatted(sockets, system.getMaxFileDescriptorCount()));
        }
    }

    private Jvm jvm() {
        List<String> flags = new ArrayList<>(plainJvm ? List.of() : Jvm.RECOMMENDED_FLAGS);
        if (profile != null) flags.addAll(Jvm.PROFILING_FLAGS);
        flags.addAll(jvmFlags);
        return new Jvm(flags, serverCpu);
    }

    private int runInMeasuredJvm(CommandLine commandLine) throws IOException {
        List<String> arguments = new ArrayList<>(List.of(MEASURED));
        arguments.addAll(commandLine.getParseResult().originalArgs());
        try (Child child = new Child(jvm(), Main.class, arguments)) {
            commandLine.getOut().println(child.nextAnswer());
            return child.exitCode();
        }
    }

    private Result measure(Scene scene) throws IOException, InterruptedException {
        Duration warmup = Duration.ofMillis((long) (warmupSeconds * 1000));
        Duration measured = Duration.ofMillis((long) (seconds * 1000));
        Function<GameModel, Dialect> dialect = requireNonNull(WIRES.get(wire));
        if (mode.engine) return new EngineRun(scene, dialect).run(warmup, measured, new Profile(profile));
        int floorBytes = !mode.floor ? 0 : frameBytes != null ? frameBytes : meanFrameBytes(scene, dialect);
        SceneServer.Order order = new SceneServer.Order(
                sceneName, scale, scene.players(), floorBytes, profile == null ? null : profile.toString());
        try (ServerProcess server = new ServerProcess(jvm(), order)) {
            return SocketRun.run(scene, dialect, server, mode.floor, warmup, measured);
        }
    }

    private static int meanFrameBytes(Scene scene, Function<GameModel, Dialect> dialect) throws IOException {
        Duration enough = Duration.ofSeconds(2);
        return (int) Math.round(new EngineRun(scene, dialect)
                .run(enough, enough, new Profile(null))
                .reading()
                .meanBytes());
    }
}
