package dev.tickwire.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;

/** A connection's messages, saved as {@code decode} reads them. Each is written at once, so the file is always whole. */
final class Recording implements AutoCloseable {
    private final Path file;
    private final String kind;
    private final Path beside;
    private final OutputStream out;

    /** Also saves the game's description, which is of the kind "schema" or "catalog", since the game will change. */
    Recording(Path file, String kind, byte[] description) {
        this.file = file;
        this.kind = kind;
        beside = Path.of(file + "." + kind + ".json");
        if (Files.isDirectory(file)) throw Failure.at(file, "it is a folder");
        SchemaFile.write(beside, description);
        try {
            out = Files.newOutputStream(file);
        } catch (IOException e) {
            throw Failure.io(file, e);
        }
    }

    String decodeCommand() {
        return "tickwire decode --%s %s %s".formatted(kind, quoted(beside), quoted(file));
    }

    void add(byte[] message) {
        try {
            out.write((HexFormat.of().formatHex(message) + "\n").getBytes(UTF_8));
        } catch (IOException e) {
            throw Failure.io(file, e);
        }
    }

    @Override
    public void close() {
        try {
            out.close();
        } catch (IOException e) {
            throw Failure.io(file, e);
        }
    }

    private static String quoted(Path path) {
        return path.toString().contains(" ") ? "\"" + path + "\"" : path.toString();
    }
}
