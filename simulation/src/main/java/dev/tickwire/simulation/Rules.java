package dev.tickwire.simulation;

import dev.tickwire.Game;
import dev.tickwire.View;
import java.time.Duration;
import java.util.List;
import java.util.function.Supplier;

/**
 * One game's definition and settings. The engine has paths of its own for a game with no secrets, no formulas or no
 * {@code onTick}, so each of those is left out of some.
 *
 * @param bytesPerSecond zero for no cap
 * @param bandDistance infinity for no band
 */
record Rules(
        boolean hasSecrets,
        boolean hasOnTick,
        boolean hasFormulas,
        int tickRate,
        int sendRate,
        Reach reach,
        int graceSeconds,
        int bytesPerSecond,
        double bandDistance) {

    /** Defining a game costs more than playing it, so seeds share this many. */
    static final int COUNT = 211;

    /**
     * How far a player sees.
     *
     * @param radius infinity for everything
     * @param regionDiagonal zero if a client may name no region
     */
    record Reach(double radius, double regionDiagonal) {
        static Reach random(Dice dice, double widestRegion) {
            double radius = dice.oneIn(4) ? Double.POSITIVE_INFINITY : dice.between(30, 100);
            return new Reach(radius, widestRegion * dice.among(List.of(0.0, 0.5, 1.0, 1.0)));
        }

        View toView() {
            View view = Double.isInfinite(radius) ? View.everything() : View.radius(radius);
            return regionDiagonal == 0 ? view : view.orClientRegion(regionDiagonal);
        }
    }

    static Rules ofSeed(long seed) {
        Dice dice = new Dice(Math.floorMod(seed, COUNT));
        boolean hasOnTick = !dice.oneIn(4);
        boolean mayRest = !hasOnTick && !dice.oneIn(4);
        int sendRate = dice.among(List.of(2, 3, 4, 5, 7, 10, 20));
        int tickRate = dice.among(List.of(sendRate, sendRate, 2 * sendRate, 3 * sendRate, sendRate + 3));
        return new Rules(
                !dice.oneIn(3),
                hasOnTick,
                !mayRest && !dice.oneIn(4),
                tickRate,
                sendRate,
                Reach.random(dice, 200),
                dice.among(List.of(0, 1, 2, 4, 8, 15)),
                !mayRest && dice.oneIn(6) ? Math.max(100, sendRate * dice.between(15, 60)) : 0,
                !mayRest && dice.oneIn(6) ? dice.between(10, 50) : Double.POSITIVE_INFINITY);
    }

    boolean isSendTick(long tick) {
        return tick * sendRate / tickRate > (tick - 1) * sendRate / tickRate;
    }

    int sendMillis() {
        return 1000 / sendRate;
    }

    /** @param stage gives the run that each new instance is part of */
    Game define(Supplier<Stage> stage) {
        Game.Builder<Arena.Join> game = begin(stage)
                .entities(Things.Crate.class, Things.Mote.class, Things.Boulder.class, Things.Banner.class)
                .events(Arena.Signal.class, Arena.Chime.class)
                .tickRate(tickRate)
                .sendRate(sendRate)
                .view(reach.toView())
                .grace(Duration.ofSeconds(graceSeconds))
                .seats(1000)
                .spectators(1000);
        if (hasSecrets) game.entities(Secrets.Ghost.class, Secrets.Mine.class, Secrets.Chest.class);
        if (hasFormulas) game.entities(Things.Bolt.class);
        if (bytesPerSecond > 0) game.maxBytesPerSecond(bytesPerSecond);
        if (Double.isFinite(bandDistance)) game.band(bandDistance, Math.max(1, sendRate / 3));
        return game.build();
    }

    private Game.Builder<Arena.Join> begin(Supplier<Stage> stage) {
        if (hasSecrets) {
            return hasOnTick
                    ? Game.builder("arena", Arena.TickingSecret.class, () -> new Arena.TickingSecret(stage.get()))
                    : Game.builder("arena", Arena.Secret.class, () -> new Arena.Secret(stage.get()));
        }
        return hasOnTick
                ? Game.builder("arena", Arena.TickingOpen.class, () -> new Arena.TickingOpen(stage.get()))
                : Game.builder("arena", Arena.Open.class, () -> new Arena.Open(stage.get()));
    }
}
