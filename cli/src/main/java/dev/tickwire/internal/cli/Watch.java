package dev.tickwire.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.tickwire.client.Wire;
import dev.tickwire.internal.client.Outline;
import dev.tickwire.internal.wire.ProtocolException;
import dev.tickwire.internal.wire.SchemaWriter;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;
import tools.jackson.databind.JsonNode;

@Command(
        name = "watch",
        description = {
            "Join a game, and print what it sends.",
            "Each line has a tick, and what appeared (+), changed (~), left (-) or happened (!). It sends no commands, and runs until Ctrl-C unless it is given a limit.%n"
        },
        footer = {
            "%nExamples:",
            "  tickwire watch http://127.0.0.1:7777/arena --only player,Kill",
            "  tickwire watch http://127.0.0.1:7777/dice --room KQ7MXD --spectate",
            "  tickwire watch tcp://127.0.0.1:7779 --json --updates 1",
            "  tickwire watch http://127.0.0.1:7777/arena --save frames.txt --duration 10s"
        })
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class Watch implements Callable<Integer> {
    @Spec
    CommandSpec spec;

    @Option(
            names = "--only",
            paramLabel = "TYPE",
            split = ",",
            description = "Prints only these types: instance, player, or an entity's or event's name.")
    List<String> only = new ArrayList<>();

    @Option(names = "--json", description = "Prints all that is held after each update, as decode does.")
    boolean json;

    @Option(
            names = "--save",
            paramLabel = "FILE",
            description = "Records the messages for decode, and puts the schema or catalog beside them.")
    @Nullable
    Path save;

    @Option(
            names = {"-n", "--updates"},
            paramLabel = "N",
            description = "Stops after this many updates.")
    long updates = Long.MAX_VALUE;

    @Option(
            names = {"-d", "--duration"},
            paramLabel = "TIME",
            description = "Stops after this long, such as 90s or 5m.")
    @Nullable
    Duration duration;

    @Option(
            names = {"-q", "--quiet"},
            description = "Prints no updates, as when only saving them.")
    boolean quiet;

    @Mixin
    JoinOptions options;

    @Override
    @SuppressWarnings("try") // The interruption works by being open.
    public Integer call() throws InterruptedException {
        options.require(updates >= 1, "--updates must be 1 or more.");
        options.require(!json || only.isEmpty(), "--only doesn't go with --json, which prints all that is held.");
        Dialer dialer = new Dialer(options);
        Map<String, ?> join = dialer.joinFields(1, "watcher", new SplittableRandom(1));
        PrintWriter err = spec.commandLine().getErr();
        Watcher watcher = new Watcher(dialer, options.timeout);
        long instanceId = watcher.join(join);
        try (Interruption interruption = new Interruption(watcher::stop);
                watcher) {
            ChangePrinter changes = changePrinter(watcher.outline());
            boolean isPacked = dialer.wire == Wire.PACKED;
            byte[] description = isPacked
                    ? SchemaWriter.toJson(requireNonNull(dialer.schema)).getBytes(UTF_8)
                    : watcher.catalogJson();
            Decode.Decoder decoder = isPacked
                    ? new PackedDecoder(requireNonNull(dialer.schema), options.url)
                    : new CatalogDecoder(description, options.url);
            try (Recording recording =
                    save == null ? null : new Recording(save, isPacked ? "schema" : "catalog", description)) {
                err.printf("Joined instance %s on the %s wire.%n", instanceId, Units.word(dialer.wire));
                if (recording != null) err.println("To read the recording: " + recording.decodeCommand());
                if (duration != null)
                    CompletableFuture.delayedExecutor(duration.toMillis(), TimeUnit.MILLISECONDS)
                            .execute(watcher::stop);
                follow(watcher, recording, decoder, changes);
            }
        }
        return CommandLine.ExitCode.OK;
    }

    private ChangePrinter changePrinter(Outline outline) {
        try {
            return new ChangePrinter(spec.commandLine().getOut(), outline, only);
        } catch (IllegalArgumentException e) {
            throw options.mistake("--only: " + e.getMessage());
        }
    }

    private void follow(Watcher watcher, @Nullable Recording recording, Decode.Decoder decoder, ChangePrinter changes)
            throws InterruptedException {
        for (long seen = 0; seen < updates && !spec.commandLine().getOut().checkError(); ) {
            Watcher.News news = watcher.next();
            if (news instanceof Watcher.End end) {
                if (end.isFailure()) throw new Failure(end.reason());
                if (!end.reason().isEmpty()) spec.commandLine().getErr().println("tickwire: " + end.reason());
                return;
            }
            if (news instanceof Watcher.Received received) {
                if (recording != null) recording.add(received.message());
                if (json && printDecoded(decoder, received.message())) seen++;
            } else if (!json) {
                if (!quiet) changes.print(news);
                if (news instanceof Watcher.Update) seen++;
            }
        }
    }

    /** Tells whether the message was an update. */
    private boolean printDecoded(Decode.Decoder decoder, byte[] message) {
        try {
            JsonNode held = decoder.apply(message);
            if (held != null && !quiet) spec.commandLine().getOut().println(held);
            return held != null;
        } catch (ProtocolException e) {
            throw Failure.at("a message from the server can't be decoded", Terminal.line(e.reason()));
        }
    }
}
