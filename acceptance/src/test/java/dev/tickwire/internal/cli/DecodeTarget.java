package dev.tickwire.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tickwire.acceptance.Speech;
import dev.tickwire.acceptance.fuzz.Market;
import dev.tickwire.acceptance.fuzz.Target;
import dev.tickwire.internal.testkit.VirtualServer;
import dev.tickwire.internal.wire.SchemaWriter;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;

/** A file of messages in hex, through {@code tickwire decode}. It is handed its arguments, since picocli is slow. */
public final class DecodeTarget implements Target {
    private final Decode.Wire wire = new Decode.Wire();
    private final CommandSpec spec = new CommandLine(CommandSpec.create())
            .setOut(new PrintWriter(Writer.nullWriter()))
            .getCommandSpec();

    public DecodeTarget(boolean isCatalog, Path scratch) throws IOException {
        VirtualServer server = new Market().server;
        if (isCatalog) wire.catalogFile = Files.write(scratch.resolve("catalog.json"), server.venue.catalogJson());
        else
            wire.schemaFile =
                    Files.writeString(scratch.resolve("schema.json"), SchemaWriter.toJson(server.model.schema()));
    }

    @Override
    public List<byte[]> seeds() {
        return (wire.schemaFile == null ? Stream.of(Speech.CATALOG) : Stream.of(Speech.PACKED_1, Speech.PACKED_2))
                .map(speech -> Market.talk(speech).fromServer().stream()
                        .map(HexFormat.of()::formatHex)
                        .collect(Collectors.joining("\n", "", " \r\n\n"))
                        .getBytes(UTF_8))
                .toList();
    }

    @Override
    public boolean accepts(byte[] input) {
        Decode decode = new Decode(new ByteArrayInputStream(input));
        decode.spec = spec;
        decode.wire = wire;
        decode.frames = Path.of("-");
        try {
            decode.run();
            return true;
        } catch (Failure refusal) {
            return false;
        }
    }
}
