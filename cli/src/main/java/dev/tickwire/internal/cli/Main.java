package dev.tickwire.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.util.ResourceBundle;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/** The {@code tickwire} command. */
@Command(
        name = "tickwire",
        description = "Tools for games that run on Tickwire.",
        synopsisSubcommandLabel = "COMMAND",
        mixinStandardHelpOptions = true,
        versionProvider = Main.Version.class,
        scope = ScopeType.INHERIT)
public final class Main {
    private Main() {}

    /** Returns the exit code. */
    public static int run(InputStream in, OutputStream out, OutputStream err, String... args) {
        return new CommandLine(new Main())
                .addSubcommand(new Generate())
                .addSubcommand(new Decode(in))
                .setOut(new PrintWriter(out, true, UTF_8))
                .setErr(new PrintWriter(err, true, UTF_8))
                .setExpandAtFiles(false)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setParameterExceptionHandler((mistake, given) -> explain(mistake, given.length == 0))
                .setExecutionExceptionHandler((exception, command, parsed) -> {
                    if (!(exception instanceof Failure failure)) throw exception;
                    command.getErr().println("tickwire: " + failure.printable());
                    return CommandLine.ExitCode.SOFTWARE;
                })
                .execute(args);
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

    static final class Version implements CommandLine.IVersionProvider {
        @Override
        public String[] getVersion() {
            ResourceBundle built = ResourceBundle.getBundle(Main.class.getPackageName() + ".version");
            return new String[] {"tickwire " + built.getString("version")};
        }
    }
}
