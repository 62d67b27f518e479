package dev.tickwire.internal.cli;

import dev.tickwire.internal.client.GameAddress;
import dev.tickwire.internal.wire.Schema;
import dev.tickwire.internal.wire.SchemaReader;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** Reads a saved {@code schema.json}. */
final class SchemaFile {
    private SchemaFile() {}

    static Schema read(Path file) {
        try (InputStream in = Files.newInputStream(file)) {
            byte[] json = in.readNBytes(GameAddress.MAX_SCHEMA_BYTES + 1);
            if (json.length > GameAddress.MAX_SCHEMA_BYTES) throw Failure.at(file, "the schema is over 16 MiB");
            return SchemaReader.read(json);
        } catch (IOException e) {
            throw Failure.io(file, e);
        } catch (IllegalArgumentException e) {
            throw Failure.at(file, e.getMessage());
        }
    }
}
