package dev.tickwire.bench;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How the measured JVM is started.
 *
 * @param cpu the one that it is pinned to, if any
 */
public record Jvm(List<String> flags, @Nullable Integer cpu) {
    /** What the docs recommend for a server. Left alone, a JVM starts its heap at a 64th of the machine's memory. */
    public static final List<String> RECOMMENDED_FLAGS = List.of("-Xms64m");

    /** Without these, a profile blames the nearest safepoint and not the inlined method. */
    static final List<String> PROFILING_FLAGS = List.of("-XX:+UnlockDiagnosticVMOptions", "-XX:+DebugNonSafepoints");

    List<String> command(Class<?> main, List<String> arguments) {
        List<String> command = new ArrayList<>();
        if (cpu != null) command.addAll(List.of("taskset", "-c", cpu.toString()));
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(flags);
        command.addAll(List.of("-cp", System.getProperty("java.class.path"), main.getName()));
        command.addAll(arguments);
        return command;
    }
}
