package dev.tickwire.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class ManualTest {
    private static final Path ROOT = Path.of(System.getProperty("tickwire.root"));

    @Test
    void eachOfTheManualsExamplesIsPartOfATestThatRuns() throws IOException {
        String tests = Files.readString(ROOT.resolve("testkit/src/test/java/dev/tickwire/testkit/AuctionTest.java"));

        assertThat(Pattern.compile("```java\n(.*?)```", Pattern.DOTALL)
                        .matcher(Files.readString(ROOT.resolve("docs/testing.md")))
                        .results()
                        .map(block -> block.group(1)))
                .isNotEmpty()
                .allSatisfy(example -> assertThat(tests).containsIgnoringWhitespaces(example));
    }
}
