package dev.tickwire.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tickwire.internal.wire.ProtocolException;
import dev.tickwire.internal.wire.Schema;
import dev.tickwire.internal.wire.packed.MirrorJson;
import dev.tickwire.internal.wire.packed.PackedMessages;
import dev.tickwire.internal.wire.packed.PackedMirror;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.LineNumberReader;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "decode",
        description = {
            "Print what a client holds after each recorded update.",
            "Each update gives one line of JSON, with its tick, ack and objects.%n"
        },
        footer = "%nExample:%n  tickwire decode --schema schema.json frames.txt")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class Decode implements Runnable {
    private final InputStream stdin;

    @Spec
    CommandSpec spec;

    @Option(names = "--schema", required = true, paramLabel = "FILE", description = "The game's schema.json.")
    Path schemaFile;

    @Parameters(
            paramLabel = "FRAMES",
            description = "A file with one server message a line in hex, the welcome first. - is standard input.")
    Path frames;

    Decode(InputStream stdin) {
        this.stdin = stdin;
    }

    @Override
    public void run() {
        Schema schema = SchemaFile.read(schemaFile);
        boolean piped = frames.toString().equals("-");
        String name = piped ? "standard input" : frames.toString();
        try (InputStream in = piped ? stdin : Files.newInputStream(frames)) {
            LineNumberReader lines = new LineNumberReader(new InputStreamReader(in, UTF_8));
            try {
                decode(schema, lines, name);
            } catch (ProtocolException e) {
                throw Failure.at(name + ":" + lines.getLineNumber(), e.reason());
            }
        } catch (IOException e) {
            throw Failure.io(name, e);
        }
    }

    private void decode(Schema schema, LineNumberReader lines, String name) throws IOException {
        byte[] welcome = nextMessage(lines);
        if (welcome == null) throw Failure.at(name, "there are no messages, and the first must be the welcome");
        try {
            new PackedMessages(schema).readWelcome(welcome);
        } catch (ProtocolException e) {
            throw e.in("not a welcome for " + schemaFile);
        }
        PackedMirror mirror = new PackedMirror(schema);
        PrintWriter out = spec.commandLine().getOut();
        for (byte[] update = nextMessage(lines); update != null; update = nextMessage(lines)) {
            mirror.apply(update);
            out.println(MirrorJson.of(mirror));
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
