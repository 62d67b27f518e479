package dev.tickwire.scenario;

import static dev.tickwire.Sync.Audience.OWNER;
import static dev.tickwire.Sync.Audience.TRUSTED;
import static dev.tickwire.Sync.Role.ANGLE;
import static dev.tickwire.Sync.Role.TICK;
import static dev.tickwire.Sync.Role.X;
import static dev.tickwire.Sync.Role.Y;

import dev.tickwire.Arrival;
import dev.tickwire.Entity;
import dev.tickwire.Game;
import dev.tickwire.Instance;
import dev.tickwire.MaxSize;
import dev.tickwire.Player;
import dev.tickwire.Range;
import dev.tickwire.Sync;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A game with a field of every sort, whose objects move, rest, jump, hide and change sides at random. */
final class Zoo extends Instance<Zoo.Join, Zoo.Keeper> {
    record Join(@MaxSize(bytes = 16) String name) {}

    record Print(
            @Range(min = 0, max = 2000) int x,
            @Range(min = 0, max = 3) int depth) {}

    record Papers(
            @Range(min = -50, max = 50) int weight,
            @MaxSize(bytes = 12) String note,
            @MaxSize(items = 20) List<Boolean> shots,
            @Sync(as = TICK) long checkedAt,
            Print last) {}

    record Roar(@Range(min = 0, max = 9) int loudness) {}

    static final class Keeper extends Player {
        @Sync(as = X) @Range(min = 0, max = 1000, decimals = 1) double x = 500;
        @Sync(as = Y) @Range(min = 0, max = 1000, decimals = 1) double y = 500;
        @Sync @Range(min = 0, max = 1) int team;
        @Sync(to = OWNER) int wages;
        @Sync(to = OWNER) @MaxSize(items = 30) List<Integer> keys = new ArrayList<>();
    }

    static class Beast extends Entity {
        @Sync int tag;
        @Sync(as = X) @Range(min = 0, max = 1000, decimals = 1) double x;
        @Sync(as = Y) @Range(min = 0, max = 1000, decimals = 1) double y;
        @Sync(as = ANGLE) @Range(min = 0, max = 6.2832, decimals = 3) double angle;
        @Sync @Range(min = -2_000_000_000, max = 2_000_000_000) int worth;
        @Sync float height;
        @Sync boolean awake;
        @Sync(as = TICK) long fedAt;
        @Sync Papers papers;
        @Sync @MaxSize(items = 40) List<Print> trail = new ArrayList<>();
        @Sync @MaxSize(items = 10, bytes = 4) Map<String, Integer> meals = new HashMap<>();
        @Sync @Nullable
        Print den;

        @Sync Beast rival;

        double speed;
        double turn;
    }

    static final class Pet extends Beast {
        @Sync(to = TRUSTED) @Range(min = 0, max = 5000) int hunger;
        @Sync(to = TRUSTED) @MaxSize(items = 8) List<Integer> tricks = new ArrayList<>();

        int team;

        @Override
        protected boolean trusts(Player viewer) {
            return ((Keeper) viewer).team == team;
        }
    }

    static final class Mole extends Beast {
        @Override
        protected boolean visibleTo(Player viewer) {
            return awake;
        }
    }

    @Sync int takings;
    @Sync @MaxSize(items = 12, bytes = 8) List<String> news = new ArrayList<>();

    boolean isOpen = true;
    private final SplittableRandom dice;
    private int tags;

    private Zoo(long seed) {
        dice = new SplittableRandom(seed);
    }

    static Rig<Zoo> rig(long seed, UnaryOperator<Game.Builder<?>> settings) {
        return new Rig<>(
                Zoo.class,
                new Zoo(seed),
                builder -> settings.apply(
                        builder.entities(Beast.class, Pet.class, Mole.class).events(Roar.class)));
    }

    @Override
    protected Keeper onJoin(Arrival<Join> arrival) {
        return new Keeper();
    }

    @Override
    protected void onTick(double dt) {
        if (!isOpen || tick() % 200 > 190) return;
        if (oneIn(2)) takings += 3 + dice.nextInt(2);
        if (oneIn(6)) edit(news, () -> "n" + dice.nextInt(5));
        if (oneIn(9)) events().toAll(new Roar(dice.nextInt(10)));
        if (world().all(Beast.class).size() < 40 && oneIn(2)) breed();
        for (Keeper keeper : players()) stir(keeper);
        List<Beast> beasts = List.copyOf(world().all(Beast.class));
        for (Beast beast : beasts) {
            move(beast);
            if (oneIn(6)) change(beast, beasts);
            if (oneIn(150)) destroy(beast);
        }
    }

    private void breed() {
        Beast beast = oneIn(3) ? new Pet() : oneIn(3) ? new Mole() : new Beast();
        beast.tag = ++tags;
        beast.x = dice.nextDouble(1000);
        beast.y = dice.nextDouble(1000);
        spawn(beast);
    }

    private void stir(Keeper keeper) {
        if (!oneIn(4)) keeper.x = (keeper.x + 7.3) % 1000;
        if (oneIn(25)) keeper.team ^= 1;
        if (oneIn(2)) keeper.wages += 1_000_000_000;
        if (oneIn(5)) edit(keeper.keys, dice::nextInt);
        if (oneIn(3)) world().teleport(keeper);
    }

    private void move(Beast beast) {
        if (oneIn(15)) beast.speed = oneIn(3) ? 0 : dice.nextDouble(12);
        if (oneIn(15)) beast.turn = oneIn(2) ? 0 : dice.nextDouble(-0.4, 0.4);
        beast.angle += beast.turn;
        beast.x += Math.cos(beast.angle) * beast.speed;
        beast.y += Math.sin(beast.angle) * beast.speed;
        if (beast.tag % 4 == 0) beast.height += 0.37f;
        if (beast.tag % 5 == 0) beast.fedAt = tick();
        if (beast.tag % 7 == 0) beast.papers = papers((int) (tick() % 101) - 50, "on", List.of());
        if (beast instanceof Pet pet && beast.tag % 2 == 0) pet.hunger = (pet.hunger + 40) % 5000;
    }

    private void change(Beast beast, List<Beast> beasts) {
        switch (dice.nextInt(11)) {
            case 0 -> beast.worth = dice.nextInt();
            case 1 -> beast.height = (float) dice.nextDouble(-1e30, 1e30);
            case 2 -> beast.awake = !beast.awake;
            case 3 -> beast.fedAt = oneIn(3) ? Long.MAX_VALUE : tick();
            case 4 ->
                beast.papers = papers(
                        dice.nextInt(3),
                        "é".repeat(dice.nextInt(5)),
                        Stream.generate(dice::nextBoolean)
                                .limit(dice.nextInt(20))
                                .toList());
            case 5 -> edit(beast.trail, this::print);
            case 6 -> beast.meals.compute("m" + dice.nextInt(8), (meal, count) -> oneIn(3) ? null : dice.nextInt(4));
            case 7 -> beast.den = oneIn(2) ? null : print();
            case 8 -> beast.rival = beasts.get(dice.nextInt(beasts.size()));
            case 9 -> world().teleport(beast);
            default -> {
                if (beast instanceof Pet pet && oneIn(2)) pet.team ^= 1;
                else if (beast instanceof Pet pet) edit(pet.tricks, () -> dice.nextInt(3));
            }
        }
    }

    private <T> void edit(List<T> list, Supplier<T> fresh) {
        for (int edits = 1 + dice.nextInt(4); edits > 0; edits--) {
            int at = dice.nextInt(list.size() + 1);
            switch (at == list.size() ? 0 : dice.nextInt(7)) {
                case 0, 1 -> list.add(at, fresh.get());
                case 2 -> list.remove(at);
                case 3 -> list.set(at, fresh.get());
                case 4 -> Collections.rotate(list, at);
                case 5 -> list.addAll(List.copyOf(list.subList(at, list.size())));
                default -> Collections.swap(list, 0, at);
            }
            if (list.size() > 60) list.subList(dice.nextInt(30), list.size()).clear();
        }
    }

    private Papers papers(int weight, String note, List<Boolean> shots) {
        return new Papers(weight, note, shots, tick() / 3, new Print((int) (tick() % 2000), 1));
    }

    private Print print() {
        return new Print(dice.nextInt(2001), dice.nextInt(4));
    }

    private boolean oneIn(int odds) {
        return dice.nextInt(odds) == 0;
    }
}
