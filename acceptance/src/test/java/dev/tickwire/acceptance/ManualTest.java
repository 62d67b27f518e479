package dev.tickwire.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tickwire.Game;
import dev.tickwire.cli.Tickwire;
import dev.tickwire.client.Client;
import dev.tickwire.server.Server;
import java.io.IOException;
import java.lang.reflect.Field;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the README's game as a reader would, and follows the manual's links. */
class ManualTest {
    private static final Path ROOT = Listings.ROOT;

    @TempDir
    Path folder;

    @Test
    void theReadmesGameIsPlayableAndItsPageTypeChecks() throws Exception {
        try (URLClassLoader loader = Listings.compile(List.of(readmeBlock("java")), folder);
                Server server = Server.builder().game(gameIn(loader)).port(0).start();
                Client ada = Client.builder(urlOf(server)).build()) {
            ada.connect(Map.of("name", "Ada"));
            assertThat(ada.send("hop", Map.of("dx", 10, "dy", 0)).join().ok()).isTrue();
            assertThat(ada.latest().me().getInt("x")).isEqualTo(110);

            Tickwire.main(new String[] {"generate", urlOf(server), "--out", folder.toString()});
        }

        Files.writeString(folder.resolve("page.ts"), readmeBlock("js").replace("/meadow/client.js", "./client.js"));
        Tsc.assertPasses(folder, "--strict --noEmit --target es2022 --module preserve page.ts");
    }

    @Test
    void everyLinkLeadsToAFileAndAHeadingThatExist() throws IOException {
        List<Path> pages =
                new ArrayList<>(List.of(ROOT.resolve("README.md"), ROOT.resolve("vectors/packed/README.md")));
        try (Stream<Path> docs = Files.list(ROOT.resolve("docs"))) {
            docs.filter(path -> path.toString().endsWith(".md")).forEach(pages::add);
        }
        for (Path page : pages) {
            for (var link : Pattern.compile("]\\((?!http)([^)#]*)#?([^)]*)\\)")
                    .matcher(Files.readString(page))
                    .results()
                    .toList()) {
                Path target = link.group(1).isEmpty() ? page : page.resolveSibling(link.group(1));
                assertThat(target).as("a link in %s", page).exists();
                if (!link.group(2).isEmpty())
                    assertThat(anchorsOf(target)).as("a link in %s", page).contains(link.group(2));
            }
        }
    }

    private static List<String> anchorsOf(Path page) throws IOException {
        return Files.readAllLines(page).stream()
                .filter(line -> line.startsWith("#"))
                .map(line -> line.toLowerCase(Locale.ROOT)
                        .replaceAll("[^\\w -]", "")
                        .strip()
                        .replace(' ', '-'))
                .toList();
    }

    private static Game gameIn(ClassLoader loader) throws ReflectiveOperationException {
        Field field = loader.loadClass("Meadow").getDeclaredField("GAME");
        field.setAccessible(true);
        return (Game) field.get(null);
    }

    private static String urlOf(Server server) {
        return "http://127.0.0.1:" + server.port() + "/meadow";
    }

    private static String readmeBlock(String language) throws IOException {
        return Listings.in("README.md", language).get(0);
    }
}
