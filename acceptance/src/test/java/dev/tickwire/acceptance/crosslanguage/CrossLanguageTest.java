package dev.tickwire.acceptance.crosslanguage;

import static org.junit.jupiter.api.Assertions.assertAll;

import dev.tickwire.acceptance.crosslanguage.Match.Dialect;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/**
 * Random games run in the real engine and are played on both wires at once by the real TypeScript client. After every
 * update, what the page sees must be what the game's own objects hold, and what Java reads from the same bytes. The Java
 * client plays among them on the packed wire's revision 1, and is held to the same. Try other games with {@code -Dtickwire.seed=N}.
 */
class CrossLanguageTest {
    private static final long SEED = Long.getLong("tickwire.seed", 1);
    private static final int GAME_COUNT = 18;
    private static final Path ROOT = Path.of(System.getProperty("tickwire.root"));
    private static final Path FOLDER = ROOT.resolve("acceptance/target/random-games");

    @Test
    @Timeout(value = 10, unit = TimeUnit.MINUTES)
    void javaAndTypeScriptAgreeOnRandomGames() throws Exception {
        Dice dice = new Dice(SEED);
        Blueprint crowd = RandomBlueprints.crowd(dice);
        List<Blueprint> games = new ArrayList<>();
        for (int index = 0; index < GAME_COUNT; index++) games.add(RandomBlueprints.game(index, dice));
        Blueprint herd = RandomBlueprints.herd();
        games.addAll(List.of(herd, crowd));

        Coverage coverage = new Coverage();
        try (URLClassLoader loader = GameSource.compile(games, FOLDER);
                NodeClients node = new NodeClients()) {
            assertAll("With -Dtickwire.seed=" + SEED, games.stream().map(game -> () -> {
                Dice own = new Dice(dice.anyLong());
                Match match = null;
                try {
                    game.types().forEach(coverage::sawType);
                    match = new Match(game, loader, node, coverage, own);
                    if (game.equals(crowd)) {
                        new CrowdPlay(match, own).run(Dialect.PACKED_1);
                        match.finish();
                        match = new Match(game, loader, node, coverage, own);
                        new CrowdPlay(match, own).run(Dialect.PACKED_2);
                    } else if (game.equals(herd)) new HerdPlay(match).run();
                    else new RandomPlay(match, own).run();
                    match.finish();
                } catch (RuntimeException | AssertionError e) {
                    String when = match == null ? "start-up" : "tick " + match.ticks();
                    throw new AssertionError(
                            "In %s at %s: %s".formatted(FOLDER.resolve(game.name() + ".java"), when, e.getMessage()),
                            e);
                }
            }));
        }
        System.out.printf("Seed %d: %d games agree over %s%n", SEED, games.size(), coverage.totals());
        coverage.requireAll();
    }
}
