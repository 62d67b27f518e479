package dev.tickwire.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tickwire.internal.wire.ProtocolException;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.LineNumberReader;
import java.io.PrintWriter;
import java.nio.file.Files;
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
        footer =
                "%nExample:%n  tickwire decode --schema schema.json frames.txt%n  tickwire decode --catalog catalog.json frames.txt")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class Decode implements Runnable {
    private final InputStream stdin;

    @Spec
    CommandSpec spec;

    @ArgGroup(multiplicity = "1")
    Wire wire;

    @Parameters(
            paramLabel = "FRAMES",
            description = "A file with one server message a line in hex, the welcome first. - is standard input.")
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
        Decoder decoder =
                wire.schemaFile != null ? new PackedDecoder(wire.schemaFile) : new CatalogDecoder(wire.catalogFile);
        boolean piped = frames.toString().equals("-");
        String name = piped ? "standard input" : frames.toString();
        try (InputStream in = piped ? stdin : Files.newInputStream(frames)) {
            LineNumberReader lines = new LineNumberReader(new InputStreamReader(in, UTF_8));
            try {
                decode(decoder, lines, name);
            } catch (ProtocolException e) {
                throw Failure.at(name + ":" + lines.getLineNumber(), e.reason());
            }
        } catch (IOException e) {
            throw Failure.io(name, e);
        }
    }

    private void decode(Decoder decoder, LineNumberReader lines, String name) throws IOException {
        PrintWriter out = spec.commandLine().getOut();
        byte[] message = nextMessage(lines);
        if (message == null) throw Failure.at(name, "there are no messages");
        for (; message != null; message = nextMessage(lines)) {
            JsonNode held = decoder.apply(message);
            if (held != null) out.println(held);
            if (out.checkError()) throw Failure.at("standard output", "it is closed or full");
        }
    }

    /** No server message is empty, so a blank line is none. Byte order marks and spaces count for nothing. */
    private static byte @Nullable [] nextMessage(LineNumberReader lines) throws IOException {
        for (String line = lines.readLine(); line != null; line = lines.readLine()) {
            String digits = line.replaceAll("[\\h\\uFEFF]", "");
            if (!digits.isEmpty()) return parseHex(digits);
        }
        return null;
    }

    private static byte[] parseHex(String digits) {
        digits.codePoints().filter(c -> !HexFormat.isHexDigit(c)).findFirst().ifPresent(c -> {
            throw ProtocolException.malformed(
                    c == 0 || c == 0xfffd
                            ? "this is not UTF-8 text: save the messages as hex, in UTF-8 or ASCII"
                            : "'%c' is not a hex digit".formatted(c));
        });
        if (digits.length() % 2 != 0) {
            throw ProtocolException.malformed("an odd number of hex digits (%d)".formatted(digits.length()));
        }
        return HexFormat.of().parseHex(digits);
    }
}
