package dev.tickwire.internal.cli;

import dev.tickwire.internal.client.GameAddress;
import dev.tickwire.internal.wire.Schema;
import dev.tickwire.internal.wire.SchemaReader;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Objects;

/** Reads and writes a saved {@code schema.json} or catalog. */
final class SchemaFile {
    private SchemaFile() {}

    static Schema read(Path file) {
        try {
            return SchemaReader.read(bytes(file, "schema"));
        } catch (IllegalArgumentException e) {
            throw Failure.at(file, e.getMessage());
        }
    }

    static byte[] bytes(Path file, String what) {
        try (InputStream in = Files.newInputStream(file)) {
            byte[] json = in.readNBytes(GameAddress.MAX_SCHEMA_BYTES + 1);
            if (json.length > GameAddress.MAX_SCHEMA_BYTES) throw Failure.at(file, "the " + what + " is over 16 MiB");
            return json;
        } catch (IOException e) {
            throw Failure.io(file, e);
        }
    }

    static void write(Path file, byte[] json) {
        try {
            Files.write(file, json);
        } catch (NoSuchFileException e) {
            throw Failure.at(Objects.requireNonNullElse(file.getParent(), file), "no such folder");
        } catch (IOException e) {
            throw Failure.io(file, e);
        }
    }
}
