package dev.tickwire.internal.cli;

import picocli.AutoComplete;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

@Command(
        name = "completion",
        description = "Print a script that completes commands and options in Bash and Zsh.%n",
        footer = {"%nExamples:", "  source <(tickwire completion)"})
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class Completion implements Runnable {
    @Spec
    CommandSpec spec;

    @Override
    public void run() {
        spec.commandLine()
                .getOut()
                .print(AutoComplete.bash(spec.root().name(), spec.root().commandLine()));
    }
}
