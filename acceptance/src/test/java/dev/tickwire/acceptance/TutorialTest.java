package dev.tickwire.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tickwire.cli.Tickwire;
import java.lang.reflect.Method;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Compiles the game in docs/tutorial.md, runs its tests, and checks its page against its types. */
class TutorialTest {
    private static final String PAGE = "docs/tutorial.md";

    @Test
    void theGamePassesItsOwnTestsAndItsPageTypeChecks(@TempDir Path folder) throws Exception {
        try (URLClassLoader loader = Listings.compile(Listings.in(PAGE, "java"), folder)) {
            Class<?> suite = loader.loadClass("tag.TagTest");
            List<Method> tests = Stream.of(suite.getDeclaredMethods())
                    .filter(method -> method.isAnnotationPresent(Test.class))
                    .toList();
            assertThat(tests).hasSize(2);
            for (Method test : tests) {
                test.setAccessible(true);
                test.invoke(suite.getConstructor().newInstance());
            }
        }

        Tickwire.main(
                new String[] {"generate", "tag.Tag", "--class-path", folder.toString(), "--out", folder.toString()});
        Files.writeString(
                folder.resolve("page.ts"), Listings.in(PAGE, "js").get(0).replace("/tag/client.js", "./client.js"));
        Tsc.assertPasses(folder, "--strict --noEmit --target es2022 --module preserve page.ts");
    }
}
