package dev.tickwire.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tickwire.client.Wire;
import dev.tickwire.internal.wire.SchemaWriter;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

@Command(
        name = "schema",
        description = {
            "List a game's fields with their bits, or compare two versions.",
            "With two sources, it says for each wire whether clients of the first can play on a server of the second, and if not, why. The exit status is then 3 unless they all can.%n"
        },
        footer = {
            "%nExamples:",
            "  tickwire schema http://127.0.0.1:7777/arena",
            "  tickwire schema com.example.Arena -cp target/classes --save released.json",
            "  tickwire schema released.json com.example.Arena -cp target/classes",
            "  tickwire schema released.json http://127.0.0.1:7777/arena --wire catalog"
        })
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class ShowSchema implements Callable<Integer> {
    private static final int NOT_COMPATIBLE = 3;

    @Spec
    CommandSpec spec;

    @Parameters(index = "0", paramLabel = "SOURCE", description = GameSource.HELP)
    String source;

    @Parameters(
            index = "1",
            arity = "0..1",
            paramLabel = "NEWER",
            description = "A later version to compare it with, in any of those forms.")
    @Nullable
    String newer;

    @Option(
            names = {"-cp", "--class-path"},
            paramLabel = "PATH",
            description = GameSource.CLASS_PATH_HELP)
    @Nullable
    String classPath;

    @Option(
            names = "--old-class-path",
            paramLabel = "PATH",
            description = "The same for the first source, if it differs.")
    @Nullable
    String oldClassPath;

    @Option(names = "--wire", paramLabel = "WIRE", description = "Compares on only one wire: packed or catalog.")
    @Nullable
    Wire wire;

    @Option(
            names = "--save",
            paramLabel = "FILE",
            description = "Writes the schema.json, to compare with later, in place of the list.")
    @Nullable
    Path save;

    @Option(names = "--json", description = "Prints the list or the comparison as JSON.")
    boolean json;

    @Override
    public Integer call() {
        if (newer == null ? wire != null : save != null) {
            throw new ParameterException(
                    spec.commandLine(),
                    newer == null ? "--wire is for comparing two sources." : "--save takes one source.");
        }
        PrintWriter out = spec.commandLine().getOut();
        GameSource game = GameSource.read(source, oldClassPath == null ? classPath : oldClassPath);
        if (newer != null) return compare(SchemaDiff.between(game, GameSource.read(newer, classPath)), out);
        if (save != null) SchemaFile.write(save, (SchemaWriter.toJson(game.schema()) + "\n").getBytes(UTF_8));
        else if (json) out.println(new SchemaListing(game).json().toPrettyString());
        else new SchemaListing(game).print(out);
        return CommandLine.ExitCode.OK;
    }

    private int compare(List<Change> changes, PrintWriter out) {
        List<Wire> wires = wire == null ? List.of(Wire.values()) : List.of(wire);
        if (json) out.println(toJson(changes, wires).toPrettyString());
        else print(changes, wires, out);
        boolean areCompatible =
                wires.stream().allMatch(each -> Change.worst(changes, each) == Change.Verdict.COMPATIBLE);
        return areCompatible ? CommandLine.ExitCode.OK : NOT_COMPATIBLE;
    }

    /** Under each wire's verdict come its reasons, the worst first, each with the changes that give it. */
    private static void print(List<Change> changes, List<Wire> wires, PrintWriter out) {
        List<Change> harmless = new ArrayList<>(changes);
        for (Wire each : wires) {
            out.printf("The %s wire: %s%n", Units.word(each), Units.word(Change.worst(changes, each)));
            Map<String, List<Change>> byReason = changes.stream()
                    .filter(change -> change.on(each).verdict() != Change.Verdict.COMPATIBLE)
                    .sorted(Comparator.comparing(
                                    (Change change) -> change.on(each).verdict())
                            .reversed())
                    .collect(Collectors.groupingBy(
                            change -> change.on(each).why(), LinkedHashMap::new, Collectors.toList()));
            byReason.forEach((why, causes) -> {
                out.println("  " + Character.toUpperCase(why.charAt(0)) + why.substring(1) + ":");
                causes.forEach(change -> out.println("    " + spell(change)));
                harmless.removeAll(causes);
            });
            out.println();
        }
        if (changes.isEmpty()) out.println("Nothing has changed.");
        if (!harmless.isEmpty()) out.println("Changes that old clients bear:");
        harmless.forEach(change -> out.println("  " + spell(change)));
    }

    private static String spell(Change change) {
        return Terminal.line(change.path() + " " + change.what());
    }

    private static JsonNode toJson(List<Change> changes, List<Wire> wires) {
        ObjectNode root = JsonMapper.shared().createObjectNode();
        wires.forEach(each -> root.put(Units.word(each), Units.word(Change.worst(changes, each))));
        ArrayNode rows = root.putArray("changes");
        for (Change change : changes) {
            ObjectNode row = rows.addObject().put("path", change.path()).put("what", change.what());
            for (Wire each : wires) {
                Change.Effect effect = change.on(each);
                row.putObject(Units.word(each))
                        .put("verdict", Units.word(effect.verdict()))
                        .put("why", effect.why());
            }
        }
        return root;
    }
}
