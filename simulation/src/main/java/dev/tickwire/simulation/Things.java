package dev.tickwire.simulation;

import static dev.tickwire.Sync.Role.SINCE;
import static dev.tickwire.Sync.Role.TICK;
import static dev.tickwire.Sync.Role.VX;
import static dev.tickwire.Sync.Role.VY;
import static dev.tickwire.Sync.Role.X;
import static dev.tickwire.Sync.Role.Y;

import dev.tickwire.Entity;
import dev.tickwire.MaxSize;
import dev.tickwire.Range;
import dev.tickwire.Sync;
import dev.tickwire.math.Vec2;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The entities that keep no secrets. Every value stays within its range and cap. */
final class Things {
    static final int MOST_ITEMS = 6;
    static final List<String> WORDS = List.of("", "ash", "elm", "oak", "żubr", "sycamore");

    private Things() {}

    /** Inserts, removes or replaces an item in place, or now and then drops them all. */
    static <T> void edit(List<T> list, T item, Dice dice) {
        if (list.isEmpty() || (list.size() < MOST_ITEMS && dice.oneIn(2))) list.add(dice.upTo(list.size()), item);
        else if (dice.oneIn(2)) list.set(dice.upTo(list.size() - 1), item);
        else if (dice.oneIn(5)) list.clear();
        else list.remove(dice.upTo(list.size() - 1));
    }

    static void edit(Map<String, Integer> map, Dice dice) {
        if (dice.oneIn(3)) map.remove(dice.among(WORDS));
        else map.put(dice.among(WORDS), dice.upTo(99));
    }

    abstract static class Thing extends Entity implements Piece {
        @Sync final int serial;

        Thing(int serial) {
            this.serial = serial;
        }

        @Override
        public int serial() {
            return serial;
        }

        @Override
        public String toString() {
            return getClass().getSimpleName() + " " + serial;
        }
    }

    abstract static class Mover extends Thing implements Piece.Movable {
        @Sync(as = X) @Range(min = 0, max = FIELD, decimals = 1) double x;
        @Sync(as = Y) @Range(min = 0, max = FIELD, decimals = 1) double y;

        Mover(int serial) {
            super(serial);
        }

        @Override
        public Vec2 place() {
            return new Vec2(x, y);
        }

        @Override
        public void moveTo(double x, double y) {
            this.x = x;
            this.y = y;
        }
    }

    abstract static class Fixture extends Thing implements Piece.Placed {
        @Sync(as = X) @Range(min = 0, max = FIELD, decimals = 1) final double x;
        @Sync(as = Y) @Range(min = 0, max = FIELD, decimals = 1) final double y;

        Fixture(int serial, Dice dice) {
            super(serial);
            x = dice.tenths(0, FIELD);
            y = dice.tenths(0, FIELD);
        }

        @Override
        public Vec2 place() {
            return new Vec2(x, y);
        }
    }

    record Load(@Range(min = -50, max = 50) int weight, boolean isSealed) {}

    /** It holds references, and is referred to. */
    static final class Crate extends Mover {
        @Sync @MaxSize(bytes = 12) String label = "";
        @Sync Load load = new Load(0, false);
        @Sync @Nullable
        Crate next;

        @Sync @Nullable
        Pawn owner;

        Crate(int serial) {
            super(serial);
        }

        @Override
        public void stir(Dice dice, Cast cast) {
            switch (dice.upTo(3)) {
                case 0 -> label = dice.among(WORDS);
                case 1 -> load = new Load(dice.oneIn(2) ? load.weight : dice.between(-50, 50), dice.oneIn(2));
                case 2 -> next = dice.amongOrNone(cast.all(Crate.class));
                default -> owner = dice.amongOrNone(cast.all(Pawn.class));
            }
        }
    }

    /** It has nothing that differs by viewer, so its changes are encoded once for all. */
    static final class Mote extends Mover {
        @Sync int heat;
        @Sync @MaxSize(items = MOST_ITEMS) @Range(min = 0, max = 99) final List<Integer> trail = new ArrayList<>();

        Mote(int serial) {
            super(serial);
        }

        @Override
        public void stir(Dice dice, Cast cast) {
            if (dice.oneIn(2)) edit(trail, dice.upTo(99), dice);
            else heat += dice.oneIn(4) ? dice.random.nextInt() : dice.between(-2, 2);
        }
    }

    /** Views go by its edge. */
    static final class Boulder extends Fixture {
        @Sync @Range(min = 0, max = 40) int reach;

        Boulder(int serial, Dice dice) {
            super(serial, dice);
        }

        @Override
        public void stir(Dice dice, Cast cast) {
            reach = dice.upTo(40);
        }

        @Override
        public double size() {
            return reach;
        }

        @Override
        protected double extent() {
            return size();
        }
    }

    /** It has no position, and so is in every view. */
    static final class Banner extends Thing {
        @Sync @MaxSize(items = MOST_ITEMS, bytes = 12) @Range(min = 0, max = 99) final Map<String, Integer> votes = new HashMap<>();
        @Sync @MaxSize(items = MOST_ITEMS) final List<Crate> stack = new ArrayList<>();
        @Sync @Range(min = 0, max = 9) @Nullable
        Integer bid;

        @Sync(as = TICK) long deadline;

        Banner(int serial) {
            super(serial);
        }

        @Override
        public void stir(Dice dice, Cast cast) {
            Crate crate = dice.amongOrNone(cast.all(Crate.class));
            if (crate != null && dice.oneIn(2)) edit(stack, crate, dice);
            else if (dice.oneIn(2)) edit(votes, dice);
            else if (dice.oneIn(2)) bid = dice.amongOrNone(List.of(0, 4, 9));
            else deadline = cast.tick() + dice.upTo(100);
        }
    }

    /** It moves by formula, and too slowly to leave its range within a run. */
    static final class Bolt extends Thing implements Piece.Movable {
        @Sync(as = X) @Range(min = -30_000, max = 30_000, decimals = 1) double x;
        @Sync(as = Y) @Range(min = -30_000, max = 30_000, decimals = 1) double y;
        @Sync(as = VX) @Range(min = -30, max = 30, decimals = 1) double vx;
        @Sync(as = VY) @Range(min = -30, max = 30, decimals = 1) double vy;
        @Sync(as = SINCE) long since;

        Bolt(int serial) {
            super(serial);
        }

        @Override
        public void stir(Dice dice, Cast cast) {
            vx = dice.tenths(-30, 30);
            vy = dice.tenths(-30, 30);
            since = cast.tick() + dice.between(-2, 4);
        }

        @Override
        public Vec2 place() {
            return new Vec2(x, y);
        }

        @Override
        public void moveTo(double x, double y) {
            this.x = x;
            this.y = y;
        }
    }
}
