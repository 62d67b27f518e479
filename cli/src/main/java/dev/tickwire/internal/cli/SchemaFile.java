package dev.tickwire.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tickwire.internal.client.GameAddress;
import dev.tickwire.internal.wire.ProtocolException;
import dev.tickwire.internal.wire.Schema;
import dev.tickwire.internal.wire.SchemaReader;
import dev.tickwire.internal.wire.catalog.CatalogReader;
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
        byte[] json = bytes(file, "schema");
        try {
            return SchemaReader.read(json);
        } catch (IllegalArgumentException e) {
            throw Failure.at(
                    file, isCatalog(json) ? "this is a catalog, and the game's schema.json is needed" : e.getMessage());
        }
    }

    static byte[] bytes(Path file, String what) {
        try (InputStream in = Files.newInputStream(file)) {
            byte[] json = in.readNBytes(GameAddress.MAX_SCHEMA_BYTES + 1);
            if (json.length > GameAddress.MAX_SCHEMA_BYTES) throw Failure.at(file, "the " + what + " is over 16 MiB");
            if (new String(json, UTF_8).replace("\uFEFF", "").isBlank())
                throw Failure.at(file, "the " + what + " is empty");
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

    private static boolean isCatalog(byte[] json) {
        try {
            CatalogReader.read(json);
            return true;
        } catch (ProtocolException e) {
            return false;
        }
    }
}
