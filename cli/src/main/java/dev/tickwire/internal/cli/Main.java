package dev.tickwire.internal.cli;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.time.Duration;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/** The {@code tickwire} command. */
@Command(
        name = "tickwire",
        description = "Tools for games that run on Tickwire.",
        footer = {
            "%nExamples:",
            "  tickwire new my-game",
            "  tickwire generate http://127.0.0.1:7777/arena --out src/arena",
            "  tickwire bots http://127.0.0.1:7777/arena --bots 100",
            "  tickwire bots --help",
            "%nThe exit status is 0 on success, 1 on failure and 2 for a mistaken call."
        },
        sortOptions = false,
        abbreviateSynopsis = true,
        synopsisSubcommandLabel = "COMMAND",
        mixinStandardHelpOptions = true,
        versionProvider = Version.class,
        scope = ScopeType.INHERIT)
public final class Main {
    private Main() {}

    /** Returns the exit code. */
    public static int run(InputStream in, OutputStream out, OutputStream err, String... args) {
        Terminal output = new Terminal(out);
        PrintWriter errors = new PrintWriter(new Terminal(err), true);
        CommandLine command = new CommandLine(new Main())
                .addSubcommand(new New())
                .addSubcommand(new Generate())
                .addSubcommand(new ShowSchema())
                .addSubcommand(new Bots())
                .addSubcommand(new Watch())
                .addSubcommand(new Decode(in))
                .addSubcommand(new Completion())
                .registerConverter(Duration.class, Units::parseDuration)
                .setOut(new PrintWriter(output, true))
                .setErr(errors)
                .setColorScheme(CommandLine.Help.defaultColorScheme(CommandLine.Help.Ansi.OFF))
                .setExpandAtFiles(false)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setParameterExceptionHandler((mistake, given) -> explain(mistake, given.length == 0))
                .setExecutionExceptionHandler((exception, failed, parsed) -> Failure.report(exception, errors));
        try {
            int status = command.execute(args);
            command.getOut().flush();
            IOException fault = output.fault();
            return fault == null ? status : Failure.report(Failure.io("standard output", fault), errors);
        } catch (VirtualMachineError | LinkageError e) {
            return Failure.report(e, errors);
        }
    }

    private static int explain(ParameterException mistake, boolean noArguments) {
        CommandLine command = mistake.getCommandLine();
        PrintWriter err = command.getErr();
        if (noArguments) {
            command.usage(err);
        } else {
            // picocli starts only some of its messages with this word.
            err.println("tickwire: " + String.valueOf(mistake.getMessage()).replaceFirst("^Error: ", ""));
            UnmatchedArgumentException.printSuggestions(mistake, err);
            err.printf("See '%s --help'.%n", command.getCommandSpec().qualifiedName());
        }
        return CommandLine.ExitCode.USAGE;
    }
}
