package dev.tickwire.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.tickwire.client.Client;
import dev.tickwire.client.Outcome;
import dev.tickwire.math.Quat;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The game ends most of these runs by sending each bot away, so that they don't depend on the machine's speed. */
@Execution(ExecutionMode.CONCURRENT)
class BotsTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"packed", "catalog", "tcp"})
    void botsSendEveryTypeValidlyAndTheReportAddsUp(String way) {
        try (Fair.Served fair = new Fair.Served(60)) {
            JsonNode report = json(fair.run(
                    "bots",
                    way,
                    "-n",
                    4,
                    "--json",
                    "--command",
                    "walk=40",
                    "--command",
                    "order=40",
                    "--command",
                    "shout=500"));

            assertThat(report.get("bots").toString())
                    .isEqualTo("{\"started\":4,\"joined\":4,\"failed\":0,\"stayed\":0}");
            assertThat(report.get("refusals")).hasSize(1);
            assertThat(report.at("/refusals/0/reason").asString()).isEqualTo(Fair.HOSTILE);
            assertThat(report.at("/refusals/0/code").asInt()).isEqualTo(way.equals("packed") ? 0 : 200);
            assertThat(report.at("/commands/1/perBotSecond").asDouble()).isEqualTo(38);
            assertThat(report.get("closes")).hasSize(1);
            assertThat(report.at("/closes/0").toString())
                    .startsWith("{\"count\":4,\"while\":\"playing\",\"code\":4200,");
            assertThat(sum(report, "applied")).isPositive().isLessThanOrEqualTo(fair.log.params.size());
            assertThat(sum(report, "applied") + sum(report, "unanswered"))
                    .isGreaterThanOrEqualTo(fair.log.params.size());
            assertThat(report.at("/millis/ack/count").asInt())
                    .isEqualTo(sum(report, "applied") + sum(report, "refused"));
            assertThat(report.at("/millis/gap/count").asInt())
                    .isEqualTo(report.get("updates").asInt() - 4);
            assertThat(report.at("/millis/join/count").asInt()).isEqualTo(3);
            assertThat(report.at("/bytes/received").asInt())
                    .isGreaterThan(report.get("updates").asInt());

            List<Fair.Walk> walks = only(Fair.Walk.class, fair.log.params);
            assertThat(walks.stream().map(Fair.Walk::steps).distinct()).hasSize(7);
            assertThat(walks).allSatisfy(walk -> {
                Quat facing = walk.facing();
                assertThat(Math.hypot(Math.hypot(facing.x(), facing.y()), Math.hypot(facing.z(), facing.w())))
                        .isCloseTo(1, within(0.01));
            });
            assertThat(only(Fair.Order.class, fair.log.params))
                    .anyMatch(order -> order.friend() != null)
                    .anyMatch(order -> order.party() == null)
                    .anyMatch(order -> order.party() != null)
                    .anyMatch(order -> order.numbers().size() == 3)
                    .anyMatch(order -> order.marks().size() == 2)
                    .anyMatch(order -> order.plans().values().stream().anyMatch(parties -> !parties.isEmpty()));
        }
    }

    @Test
    void aRunThatTakesItsTimeEndsWithEverySeatGivenUp() throws InterruptedException {
        try (Fair.Served fair = new Fair.Served(0)) {
            for (String way : List.of("packed", "catalog", "tcp")) {
                Run run = fair.run("bots", way, "-n", 1, "-d", "100ms", "--rate", 0)
                        .succeeded();

                assertThat(run.out())
                        .contains("1 of 1 joined, in 1 instance, and 1 stayed")
                        .doesNotContain("cut short", "Closes");
                assertThat(fair.log.happenings.take()).isEqualTo("LEFT");
            }
        }
    }

    @Test
    void theTableGivesEachRefusalAndCloseAsOneLineOfText() {
        try (Fair.Served fair = new Fair.Served(15)) {
            Run run = fair.run("bots", "catalog", "-n", 2, "--command", "walk=20", "--command", "shout=25")
                    .succeeded();

            assertThat(run.out())
                    .containsPattern("command to ack +\\d+( +[\\d,]+\\.\\d){4}\n")
                    .containsPattern("\\d+ +shout +200 +" + Pattern.quote(TerminalTest.TAMED) + "\n")
                    .containsPattern("2 +playing +4200 +" + Pattern.quote(TerminalTest.TAMED) + "\n");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"packed", "catalog", "tcp"})
    void flagsSetJoinFieldsAndTokens(String way) throws IOException {
        Path tokens = Files.writeString(folder.resolve("tokens.txt"), "\uFEFFone \r\n\r\nbad\r\nthree-{n}");
        try (Fair.Served fair = new Fair.Served(1)) {
            JsonNode report = json(fair.run(
                    "bots",
                    way,
                    "-n",
                    4,
                    "--json",
                    "--command",
                    "walk=20",
                    "--token-file",
                    tokens,
                    "--join",
                    "name=Zoë {n}",
                    "--join",
                    "ride=GHOSTS",
                    "--join",
                    "party={\"size\":{n},\"first\":\"SLIDE\"}"));

            assertThat(fair.log.tokens).containsExactlyInAnyOrder("one", "bad", "three-3", "one");
            assertThat(fair.log.joins).extracting(Fair.Join::name).containsExactlyInAnyOrder("Zoë 1", "Zoë 3", "Zoë 4");
            assertThat(fair.log.joins).extracting(join -> join.party().size()).containsExactlyInAnyOrder(1, 3, 4);
            assertThat(fair.log.joins)
                    .allMatch(join ->
                            join.ride() == Fair.Ride.GHOSTS && join.party().first() == Fair.Ride.SLIDE);
            assertThat(report.at("/closes/1").toString())
                    .startsWith("{\"count\":1,\"while\":\"joining\",\"code\":4321,");
        }
    }

    @Test
    void botsGoByTheirNumbersAndToTheirRooms() {
        try (Fair.Served fair = new Fair.Served(1)) {
            JsonNode report =
                    json(fair.run("bots", "packed", "-n", 3, "--json", "--command", "walk=20", "--room", "room {n}"));

            assertThat(report.get("instances").asInt()).isEqualTo(3);
            assertThat(fair.log.joins).extracting(Fair.Join::name).containsExactlyInAnyOrder("bot1", "bot2", "bot3");
        }
    }

    @Test
    void whenNoBotJoinsItReportsAndFails() {
        Fair.Served fair = new Fair.Served(0);
        try (fair) {
            Run run = fair.run("bots", "packed", "-n", 3, "-q", "--token", "bad");

            assertThat(run.status()).isEqualTo(1);
            assertThat(run.failure()).isEqualTo("tickwire: no bot could join: " + TerminalTest.TAMED + " (code 4321)");
            assertThat(run.out()).contains("0 of 3 joined");
        }
        assertThat(fair.run("bots", "packed").failure()).endsWith("schema.json: no server takes the connection");
        assertThat(fair.run("bots", "tcp", "-q").failure()).endsWith("no server takes the connection (code 1006)");
    }

    @Test
    void aMistakeIsNamedBeforeAnyBotJoins() throws IOException {
        try (Fair.Served fair = new Fair.Served(0)) {
            Map.of(
                            "--join nmae=Ada", "no field nmae. The fields are [age, name, party, ride]",
                            "--join age={n}", "age: must be a whole number from 3 to 9",
                            "--join ride=boat", "one of [WHEEL, SLIDE, GHOSTS]",
                            "--join party={\"sise\":2}", "no field sise",
                            "--command fly", "no command fly. The commands are [order, rest, shout, walk]",
                            "--bots 0", "--bots is 0",
                            "--duration soon", "'soon' is not a time",
                            "--kind tool", "--kind needs --wire catalog",
                            "--room a --instance 1", "not both")
                    .forEach((flags, message) -> {
                        Run run = fair.run("bots", "packed", (Object[]) flags.split(" ", -1));
                        assertThat(run.failure()).contains(message);
                        assertThat(run.status()).isEqualTo(2);
                    });
            Path tokens = Files.writeString(folder.resolve("tokens.txt"), "one\n\n" + "x".repeat(5000));
            assertThat(fair.run("bots", "packed", "--token-file", tokens).failure())
                    .contains("tokens.txt:3: The token has 5000 bytes");
            assertThat(fair.run("bots", "tcp", "--room", "a").failure()).contains("A TCP port takes no --room");
            assertThat(Run.tickwire("bots").failure()).contains("Missing required parameter: 'URL'");
            assertThat(fair.log.tokens).isEmpty();
        }
    }

    @Test
    void ratesKeepUnderTheGamesLimitsAndLearnOneThatTheCatalogRounded() {
        try (Fair.Served fair = new Fair.Served(0);
                Client client = Client.builder(fair.url).build()) {
            GameSource game = GameSource.read(fair.url, null);
            Repertoire all = new Repertoire(game.schema().commands(), game.catalog(), Map.of(), 1000);
            Repertoire.Move rest =
                    new Repertoire(game.schema().commands(), game.catalog(), Map.of("rest", 5.0), 0).moves.get(0);
            assertThat(all.moves.stream()
                            .mapToDouble(Repertoire.Move::perSecond)
                            .sum())
                    .isCloseTo(0.95 * 240, within(1e-9));
            assertThat(rest.perSecond()).isEqualTo(0.95);

            client.connect(Map.of("name", "Ada", "age", 3, "ride", "WHEEL"));
            List<CompletableFuture<Outcome>> outcomes = List.of(client.send("rest"), client.send("rest"));
            rest.learnFrom(outcomes.get(1).join().reason());

            assertThat(rest.perSecond()).isEqualTo(0.95 * 0.25);
            assertThat(rest.restSeconds()).isEqualTo(4);
        }
    }

    @Test
    void aSignalEndsTheRunWithItsReport() throws Exception {
        Path out = folder.resolve("out.txt");
        try (Fair.Served fair = new Fair.Served(0)) {
            Process bots = Run.process("bots", fair.url, "-n", 1, "-d", "1h", "--json", "--command", "walk")
                    .redirectOutput(out.toFile())
                    .start();
            try (BufferedReader progress = bots.errorReader(UTF_8)) {
                fair.log.await("command");
                bots.toHandle().destroy();

                assertThat(bots.waitFor()).isEqualTo(128 + 15);
                assertThat(progress.lines()).allMatch(line -> line.contains("playing"));
                fair.log.await("LEFT");
            } finally {
                bots.destroyForcibly();
            }
            JsonNode report = JsonMapper.shared().readTree(out);
            assertThat(report.get("complete").asBoolean()).isFalse();
            assertThat(sum(report, "sent")).isEqualTo(fair.log.params.size());
        }
    }

    @Test
    void tooFewFilesForTheBotsIsSaidAtOnce() throws Exception {
        try (Fair.Served fair = new Fair.Served(0)) {
            Stream<String> shell = Stream.of("sh", "-c", "ulimit -n 300 && exec \"$@\"", "sh");
            List<String> bots = Run.process("bots", fair.url, "-n", 500).command();

            assertThat(Run.program(folder, Stream.concat(shell, bots.stream()).toArray())
                            .failure())
                    .matches("tickwire: 500 bots need \\d+ open files, and the limit is 300. Raise it with ulimit -n.");
        }
    }

    private static JsonNode json(Run run) {
        assertThat(run.succeeded().out()).doesNotContainPattern(TerminalTest.OBEYED);
        return JsonMapper.shared().readTree(run.out());
    }

    private static int sum(JsonNode report, String column) {
        return report.get("commands")
                .valueStream()
                .mapToInt(row -> row.get(column).asInt())
                .sum();
    }

    private static <T> List<T> only(Class<T> type, List<Record> params) {
        return params.stream().filter(type::isInstance).map(type::cast).toList();
    }
}
