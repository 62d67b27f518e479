package dev.tickwire.acceptance.fuzz;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Runs Jazzer on the {@link Dispatcher}, in a JVM of its own. {@code ./fuzz} starts it, and so does {@link FuzzTest}. */
public final class Fuzz {
    static final String SEED_LIST = "seeds";
    static final List<String> ALL =
            Stream.of(Parser.values()).map(Parser::toString).toList();

    /** These look for misuse of what Tickwire doesn't use, and take seconds to install. The one that forbids connecting stays. */
    private static final String IDLE_HOOKS = Stream.of("""
            ClojureLangHooks Deserialization ExpressionLanguageInjection FilePathTraversal LdapInjection NamingContextLookup
            OsCommandInjection ReflectiveCall RegexRoadblocks ScriptEngineInjection SqlInjection TemplateInjection
            UnsafeSanitizer XPathInjection XmlParserSsrfGuidance""".split("\\s+"))
            .map(name -> "com.code_intelligence.jazzer.sanitizers." + name)
            .collect(Collectors.joining(":"));

    private Fuzz() {}

    /** Takes a folder to work in, then {@code list}, {@code replay FILE}, or {@code run SECONDS [TARGET...]}. */
    public static void main(String[] args) throws IOException, InterruptedException {
        if (args[1].equals("list")) {
            ALL.forEach(System.out::println);
            return;
        }
        Path folder = Files.createDirectories(Path.of(args[0]));
        List<String> names = args.length > 3 ? List.of(args).subList(3, args.length) : ALL;
        if (!ALL.containsAll(names)) {
            System.err.println("There is no such target. See ./fuzz --list.");
            System.exit(2);
        }
        List<String> flags = args[1].equals("replay")
                ? List.of(args[2])
                : List.of(
                        "-max_total_time=" + args[2],
                        "-verbosity=0",
                        // Or the slow targets would have nearly all of the time.
                        "-entropic_scale_per_exec_time=1",
                        Files.createDirectories(folder.resolve("corpus")).toString());
        System.exit(jazzer(folder, names, "dev.tickwire.internal.**:dev.tickwire.server.**", List.of(), flags)
                .inheritIO()
                .start()
                .waitFor());
    }

    /**
     * A finding is saved in the folder, under a name that begins with {@code finding-}.
     *
     * @param guides the classes whose coverage guides it
     */
    static ProcessBuilder jazzer(
            Path folder, List<String> names, String guides, List<String> jvmFlags, List<String> flags) {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(jvmFlags);
        command.addAll(List.of(
                "-ea",
                "-Xmx512m",
                "-XX:+UseSerialGC",
                "-XX:-OmitStackTraceInFastThrow",
                "-Dorg.slf4j.simpleLogger.defaultLogLevel=error",
                "-Dio.netty.leakDetection.level=disabled",
                "-cp",
                System.getProperty("java.class.path"),
                "com.code_intelligence.jazzer.Jazzer",
                "--target_class=" + Dispatcher.class.getName(),
                "--target_args=" + folder + " " + String.join(" ", names),
                "--instrumentation_includes=" + guides,
                "--custom_hook_includes=dev.tickwire.internal.**",
                "--disabled_hooks=" + IDLE_HOOKS,
                // To trace comparisons too costs a native call for each.
                "--trace=cov",
                "--reproducer_path=" + folder,
                "-artifact_prefix=" + folder.resolve("finding-"),
                "-seed_inputs=@" + folder.resolve(SEED_LIST),
                "-max_len=20000",
                // After more changes in a row, little gets past the first check.
                "-mutate_depth=2",
                // libFuzzer reads a peak that a process inherits from its parent. The heap's cap does the job.
                "-rss_limit_mb=0",
                "-timeout=30"));
        command.addAll(flags);
        return new ProcessBuilder(command);
    }
}
