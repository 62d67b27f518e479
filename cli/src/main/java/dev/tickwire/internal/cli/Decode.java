package dev.tickwire.internal.cli;

import dev.tickwire.internal.wire.ProtocolException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;
import tools.jackson.databind.JsonNode;

@Command(
        name = "decode",
        description = {
            "Print what a client holds after each recorded update.",
            "Each update gives one line of JSON, with its tick and objects.%n"
        },
        footer = {
            "%nExamples:",
            "  tickwire decode --schema schema.json frames.txt",
            "  tickwire decode --catalog catalog.json frames.txt"
        },
        customSynopsis = "tickwire decode (--schema=FILE | --catalog=FILE) FRAMES")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class Decode implements Runnable {
    private final InputStream stdin;

    @Spec
    CommandSpec spec;

    @ArgGroup(multiplicity = "1")
    Wire wire;

    @Parameters(
            paramLabel = "FRAMES",
            description =
                    "A file with one server message a line in hex, the welcome first, as watch saves it. - is standard input.")
    Path frames;

    static final class Wire {
        @Option(names = "--schema", paramLabel = "FILE", description = "The game's schema.json, for the packed wire.")
        @Nullable
        Path schemaFile;

        @Option(names = "--catalog", paramLabel = "FILE", description = "The game's catalog, for the catalog wire.")
        Path catalogFile;
    }

    /** One wire's side of a recorded connection. */
    interface Decoder {
        /** Takes the next message, and returns what the client holds after it, or null if it is no update. */
        @Nullable
        JsonNode apply(byte[] message);
    }

    Decode(InputStream stdin) {
        this.stdin = stdin;
    }

    @Override
    public void run() {
        Decoder decoder = wire.schemaFile != null
                ? new PackedDecoder(SchemaFile.read(wire.schemaFile), wire.schemaFile)
                : CatalogDecoder.read(wire.catalogFile);
        try (Lines lines = frames.toString().equals("-") ? new Lines("standard input", stdin) : Lines.of(frames)) {
            try {
                decode(decoder, lines);
            } catch (ProtocolException e) {
                throw lines.fault(e.reason());
            }
        }
    }

    /** No server message is empty, so a blank line is none. */
    private void decode(Decoder decoder, Lines lines) {
        PrintWriter out = spec.commandLine().getOut();
        for (String line = lines.first("messages"); line != null && !out.checkError(); line = lines.next()) {
            JsonNode held = decoder.apply(parseHex(line.replaceAll("\\h", "")));
            if (held != null) out.println(held);
        }
    }

    private static byte[] parseHex(String digits) {
        digits.codePoints().filter(c -> !HexFormat.isHexDigit(c)).findFirst().ifPresent(c -> {
            throw ProtocolException.malformed("'%c' is not a hex digit".formatted(c));
        });
        if (digits.length() % 2 != 0) {
            throw ProtocolException.malformed("an odd number of hex digits (%d)".formatted(digits.length()));
        }
        return HexFormat.of().parseHex(digits);
    }
}
