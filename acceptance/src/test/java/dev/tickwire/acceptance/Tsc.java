package dev.tickwire.acceptance;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The TypeScript compiler. */
public final class Tsc {
    private Tsc() {}

    /** Runs it in a folder, and asserts that it has nothing to say. */
    public static void assertPasses(Path folder, String arguments) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(
                List.of(Listings.ROOT.resolve("node_modules/.bin/tsc").toString()));
        command.addAll(List.of(arguments.split(" ")));
        Process tsc = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .start();
        assertThat(new String(tsc.getInputStream().readAllBytes(), UTF_8)).isEmpty();
        assertThat(tsc.waitFor()).isZero();
    }
}
