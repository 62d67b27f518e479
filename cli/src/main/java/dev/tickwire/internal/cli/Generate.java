package dev.tickwire.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tickwire.client.Wire;
import dev.tickwire.internal.server.ClientModule;
import dev.tickwire.internal.wire.Schema;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "generate",
        description = {
            "Write a game's JavaScript client, with its TypeScript types.",
            "The files are client.js, client.d.ts, tickwire.d.ts, and react.js, store.js and link-simulator.js with their types. For the catalog wire, the first two are catalog-client.js and catalog-client.d.ts.%n"
        },
        footer = {
            "%nExamples:",
            "  tickwire generate http://127.0.0.1:7777/arena --out src/arena",
            "  tickwire generate schema.json --wire catalog --out src/arena",
            "  tickwire generate com.example.Arena -cp target/classes --out src/arena"
        })
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class Generate implements Runnable {
    @Spec
    CommandSpec spec;

    @Parameters(paramLabel = "SOURCE", description = GameSource.HELP)
    String source;

    @Option(
            names = {"-o", "--out"},
            required = true,
            paramLabel = "DIR",
            description = "The folder to write to, made if need be.")
    Path out;

    @Option(
            names = {"-cp", "--class-path"},
            paramLabel = "PATH",
            description = GameSource.CLASS_PATH_HELP)
    @Nullable
    String classPath;

    @Option(names = "--wire", paramLabel = "WIRE", description = "The wire to speak: packed, the default, or catalog.")
    Wire wire = Wire.PACKED;

    @Override
    public void run() {
        Schema schema = GameSource.schema(source, classPath);
        try {
            Files.createDirectories(out);
        } catch (IOException e) {
            throw Failure.io(out, e);
        }
        boolean packed = wire == Wire.PACKED;
        String client = packed ? "client" : "catalog-client";
        write(client + ".js", packed ? ClientModule.source(schema) : ClientModule.catalogSource(schema.game()));
        write(client + ".d.ts", Declarations.of(schema, wire));
        write("tickwire.d.ts", ClientModule.runtimeTypes());
        write("link-simulator.js", ClientModule.simulatorSource());
        write("link-simulator.d.ts", Declarations.SIMULATOR);
        for (String name : List.of("react", "store")) {
            write(name + ".js", ClientModule.bindingsSource(name));
            write(name + ".d.ts", ClientModule.bindingsTypes(name));
        }
        spec.commandLine()
                .getOut()
                .printf("Wrote %1$s.js, react.js, store.js, link-simulator.js and their types to %2$s%n", client, out);
    }

    private void write(String name, String text) {
        try {
            Files.write(out.resolve(name), text.getBytes(UTF_8));
        } catch (IOException e) {
            throw Failure.io(out.resolve(name), e);
        }
    }
}
