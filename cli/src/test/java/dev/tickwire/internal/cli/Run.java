package dev.tickwire.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tickwire.cli.Tickwire;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** What a command printed, and its exit status. */
record Run(int status, String out, String err) {
    static final Path ROOT = Path.of(System.getProperty("tickwire.root"));

    static Run tickwire(Object... args) {
        return tickwireReading("", args);
    }

    static Run tickwireReading(String stdin, Object... args) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        int status = Main.run(
                new ByteArrayInputStream(stdin.getBytes(UTF_8)),
                out,
                err,
                Stream.of(args).map(String::valueOf).toArray(String[]::new));
        return new Run(status, out.toString(UTF_8), err.toString(UTF_8));
    }

    /** Runs a program in a folder, in the C locale. */
    static Run program(Path folder, Object... command) throws IOException, InterruptedException {
        Path out = Files.createTempFile(folder, "out", ".txt");
        Path err = Files.createTempFile(folder, "err", ".txt");
        ProcessBuilder builder =
                new ProcessBuilder(Stream.of(command).map(String::valueOf).toList());
        builder.environment().put("LC_ALL", "C");
        Process process = builder.directory(folder.toFile())
                .redirectOutput(out.toFile())
                .redirectError(err.toFile())
                .start();
        try {
            return new Run(process.waitFor(), Files.readString(out), Files.readString(err));
        } finally {
            process.destroyForcibly();
        }
    }

    /** Readies the command as a process of its own, with real pipes and signals. */
    static ProcessBuilder process(Object... args) {
        Stream<Object> java = Stream.of(
                Path.of(System.getProperty("java.home"), "bin", "java"),
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                Tickwire.class.getName());
        return new ProcessBuilder(
                Stream.concat(java, Stream.of(args)).map(String::valueOf).toList());
    }

    Run succeeded() {
        assertThat(status).as(out + err).isZero();
        return this;
    }

    /** Returns the error, which has no stack trace. */
    String failure() {
        assertThat(status).isNotZero();
        assertThat(err).startsWith("tickwire: ").doesNotContain("\tat ");
        return err.strip();
    }
}
