package __package__;

import dev.tickwire.Arrival;
import dev.tickwire.Command;
import dev.tickwire.Creation;
import dev.tickwire.Drain;
import dev.tickwire.Game;
import dev.tickwire.Instance;
import dev.tickwire.MaxSize;
import dev.tickwire.Range;
import dev.tickwire.Sync;
import java.time.Duration;

/** One match: players race for gems, and the first to reach the goal wins the round. */
public final class __Class__ extends Instance<__Class__.Join, Runner> {
    static final int WIDTH = 960;
    static final int HEIGHT = 600;
    static final int TICK_RATE = 60;
    static final int GEMS = 8;
    static final int REACH = 28;
    static final Duration BREAK = Duration.ofSeconds(3);

    static final Game GAME = Game.builder("__name__", __Class__.class, __Class__::new)
            .entities(Gem.class)
            .events(Collected.class)
            .tickRate(TICK_RATE)
            .seats(8)
            .grace(Duration.ofSeconds(10))
            .build();

    /** What a page gives to connect. */
    record Join(@MaxSize(bytes = 24) String name) {}

    /** The params of a command. A value outside its range never reaches the game. */
    record Move(
            @Range(min = -1, max = 1, decimals = 2) double dx,
            @Range(min = -1, max = 1, decimals = 2) double dy) {}

    /** An event, for something that happens once. */
    record Collected(@Range(min = 0, max = WIDTH) int x, @Range(min = 0, max = HEIGHT) int y) {}

    // Assign a @Sync field like any other, and pages see it. The rest never leave the server.
    @Sync int width = WIDTH;
    @Sync int height = HEIGHT;
    @Sync @Range(min = 1, max = 99) int goal = 10;
    @Sync Runner winner;

    private int joins;

    @Override
    protected void onCreate(Creation creation) {
        for (int i = 0; i < GEMS; i++) dropGem();
    }

    @Override
    protected Runner onJoin(Arrival<Join> arrival) {
        Runner runner = new Runner();
        runner.name = arrival.fields().name();
        runner.hue = (200 + 137 * joins++) % 360;
        runner.x = random().nextInt(WIDTH / 4, WIDTH * 3 / 4);
        runner.y = random().nextInt(HEIGHT / 4, HEIGHT * 3 / 4);
        return runner;
    }

    /** One step, and one a tick at most. The page predicts it, so change the guess in play.js along with this. */
    @Command(perTick = 1)
    void move(Runner runner, Move move) {
        double step = runner.speed / Math.max(1, Math.hypot(move.dx(), move.dy())) / TICK_RATE;
        runner.x = Math.max(0, Math.min(width, runner.x + move.dx() * step));
        runner.y = Math.max(0, Math.min(height, runner.y + move.dy() * step));
    }

    @Override
    protected void onTick(double dt) {
        for (Runner runner : players()) {
            for (Gem gem : world().near(Gem.class, runner.x, runner.y, REACH)) {
                if (winner == null) collect(runner, gem);
            }
        }
    }

    /** The server is stopping. Ending at once lets it, and join.js takes this reason as its cue to wait for the next. */
    @Override
    protected void onDrain(Drain drain) {
        end("restarting");
    }

    private void collect(Runner runner, Gem gem) {
        destroy(gem);
        dropGem();
        events().toAll(new Collected(gem.x, gem.y));
        runner.carry(runner.gems + 1);
        if (runner.gems >= goal) {
            winner = runner;
            timers().after(BREAK, this::startRound);
        }
    }

    private void startRound() {
        winner = null;
        for (Runner runner : players()) runner.carry(0);
    }

    private void dropGem() {
        spawn(new Gem(random().nextInt(REACH, WIDTH - REACH), random().nextInt(REACH, HEIGHT - REACH)));
    }
}
