package dev.tickwire.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Execution(ExecutionMode.CONCURRENT)
class OtherNodeTest {
    @ParameterizedTest
    @CsvSource({"packed, tickwire", "catalog, 'typhon.2,tickwire'"})
    void watchAndBotsSayThatTheyFollowAMoveAndDo(String wire, String offer) {
        try (Fair.Served fair = new Fair.Served(1);
                Signpost entry = new Signpost(fair.url)) {
            Run watched = Run.tickwire("watch", entry.url, "--wire", wire, "--json", "-n", 2);
            Run bots = Run.tickwire("bots", entry.url, "--wire", wire, "--json", "-n", 3, "--command", "walk=40");

            assertThat(watched.succeeded().out()).hasLineCount(2);
            assertThat(bots.succeeded().out()).containsIgnoringWhitespaces("\"joined\":3,\"failed\":0");
            assertThat(entry.offers).hasSize(4).containsOnly(offer);
        }
    }
}
