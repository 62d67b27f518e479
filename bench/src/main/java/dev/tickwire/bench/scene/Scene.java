package dev.tickwire.bench.scene;

import dev.tickwire.Game;
import dev.tickwire.View;
import java.util.List;
import java.util.function.Consumer;

/**
 * A workload. Players and drones are counted for each instance.
 *
 * @param radius infinite where a player sees everything
 */
public record Scene(String name, int instances, int players, int drones, double width, double height, double radius) {
    public static final int RATE = 20;

    private static final String IDLE = "idle";
    private static final List<Scene> FULL_SIZE = List.of(
            new Scene("match", 50, 16, 100, SmallSky.WIDTH, SmallSky.HEIGHT, Double.POSITIVE_INFINITY),
            new Scene("arena", 10, 100, 400, SmallSky.WIDTH, SmallSky.HEIGHT, 700),
            new Scene("crowd", 1, 2000, 18_000, LargeSky.WIDTH, LargeSky.HEIGHT, 700),
            new Scene(IDLE, 5000, 3, 0, 0, 0, Double.POSITIVE_INFINITY));

    /** Scales the instances or, where there is only one, its players, drones and area. */
    public static Scene of(String name, double scale) {
        Scene full = FULL_SIZE.stream()
                .filter(scene -> scene.name.equals(name))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException(
                        "There is no scene " + name + ". Give match, arena, crowd or idle."));
        int maxScale = name.equals(IDLE) ? 2 : 10;
        if (!(scale > 0 && scale <= maxScale)) {
            throw new IllegalArgumentException(
                    "The scale is %s. For %s, give more than 0 and up to %d.".formatted(scale, name, maxScale));
        }
        if (full.instances > 1) {
            return new Scene(
                    name,
                    scaled(full.instances, scale),
                    full.players,
                    full.drones,
                    full.width,
                    full.height,
                    full.radius);
        }
        double side = Math.sqrt(scale);
        return new Scene(
                name,
                1,
                scaled(full.players, scale),
                scaled(full.drones, scale),
                full.width * side,
                full.height * side,
                full.radius);
    }

    public Scene withPlayers(int count) {
        return new Scene(name, instances, count, drones, width, height, radius);
    }

    /** Tells whether its instances are {@link Table}s, and not {@link Sky}s. */
    public boolean isIdle() {
        return name.equals(IDLE);
    }

    public int viewers() {
        return instances * players;
    }

    /** Defines the game, and reports each sky that is made of it. */
    public Game game(Consumer<Sky<?>> onMade) {
        if (isIdle()) return Table.game(this);
        return skyBuilder(onMade)
                .tickRate(RATE)
                .sendRate(RATE)
                .seats(players)
                .view(Double.isFinite(radius) ? View.radius(radius) : View.everything())
                .build();
    }

    private Game.Builder<?> skyBuilder(Consumer<Sky<?>> onMade) {
        if (!name.equals("crowd")) {
            return Game.builder(name, SmallSky.class, () -> reported(new SmallSky(this), onMade))
                    .entities(SmallSky.Drone.class);
        }
        if (width <= LargeSky.WIDTH) {
            return Game.builder(name, LargeSky.class, () -> reported(new LargeSky(this), onMade))
                    .entities(LargeSky.Drone.class);
        }
        return Game.builder(name, HugeSky.class, () -> reported(new HugeSky(this), onMade))
                .entities(HugeSky.Drone.class);
    }

    private static <S extends Sky<?>> S reported(S sky, Consumer<Sky<?>> onMade) {
        onMade.accept(sky);
        return sky;
    }

    private static int scaled(int count, double scale) {
        return (int) Math.max(1, Math.round(count * scale));
    }
}
