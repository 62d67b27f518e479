package dev.tickwire.acceptance.crosslanguage;

import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/**
 * Random games run in the real engine and are played by the real TypeScript client. After every update, what the page
 * sees must be what the game's own objects hold, and what Java's mirror reads. Try other games with {@code
 * -Dtickwire.seed=N}.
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
        games.add(crowd);

        Coverage coverage = new Coverage();
        String place = "setting up";
        try (URLClassLoader loader = GameSource.compile(games, FOLDER);
                NodeClients node = new NodeClients(ROOT, FOLDER)) {
            for (Blueprint game : games) {
                place = "in " + FOLDER.resolve(game.name() + ".java");
                game.types().forEach(coverage::sawType);
                Dice own = new Dice(dice.anyLong());
                Match match = new Match(game, loader, node, coverage, own);
                try {
                    if (game.equals(crowd)) new CrowdPlay(match, own).run();
                    else new RandomPlay(match, own).run();
                } finally {
                    place += " at tick " + match.ticks();
                }
                match.finish();
            }
            place = "after " + coverage.updates() + " updates";
            coverage.requireAll();
        } catch (RuntimeException | AssertionError e) {
            throw new AssertionError("With -Dtickwire.seed=%d, %s: %s".formatted(SEED, place, e.getMessage()), e);
        }
        System.out.printf("Seed %d: %d games and %d updates agree%n", SEED, games.size(), coverage.updates());
    }
}
