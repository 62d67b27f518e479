package dev.tickwire.bench.soak;

import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/**
 * All that is in one instance on one tick, as functions of the two. The game assigns its fields from these, and a bot works
 * them out again, so it can judge any frame with no word from the server.
 *
 * @param salt differs between instances, so that a frame of one is wrong in another
 */
record Laws(int salt, int clock) {
    static final int SIDE = 1000;
    static final int VIEW_RADIUS = 350;
    static final int MOTES = 20;
    static final int GHOSTS = 10;
    static final int TEAMS = 3;
    static final int TRAIL_ITEMS = 4;

    /** On both sides of the size up to which a message is framed in a shared buffer. */
    static final int MOST_CARGO_BYTES = 30_000;

    private static final int LIFE_TICKS = 90;

    /** Returns a number that no other object has had, for the one that now fills a slot. Ghosts' slots follow the motes'. */
    int serialIn(int slot) {
        return (clock + 3 * slot) / LIFE_TICKS * (MOTES + GHOSTS) + slot;
    }

    /** Players and entities share these functions, under keys that never meet. */
    static int keyOfPlayer(int number) {
        return -1 - number;
    }

    int x(int key) {
        return along(mix(key, 1));
    }

    int y(int key) {
        return along(mix(key, 2));
    }

    /** Changes on every tick for some keys, and seldom for others. */
    int mark(int key) {
        return mix(key, clock / (1 + Math.floorMod(key, 4) * 5));
    }

    String label(int key) {
        return Integer.toString(mix(key, 3), Character.MAX_RADIX);
    }

    /** Loses its first item and gains a last every few ticks. */
    List<Integer> trail(int key) {
        int first = (clock + key) / 6;
        return IntStream.range(first, first + TRAIL_ITEMS)
                .mapToObj(step -> mix(key, step) & 0xff)
                .toList();
    }

    int team(int key) {
        return Math.floorMod(key + clock / 50, TEAMS);
    }

    /** Never zero, which is what the other teams are shown. */
    int teamSecret(int key) {
        return mix(~key, clock / 4) | 1;
    }

    boolean isCloaked(int key) {
        return (mix(key, clock / 16) & 1) == 0;
    }

    int purse(int key) {
        return mix(key, ~clock);
    }

    byte[] cargo(int key, boolean isLaden) {
        SplittableRandom random = new SplittableRandom(purse(key));
        byte[] cargo = new byte[isLaden ? random.nextInt(MOST_CARGO_BYTES) : 0];
        random.nextBytes(cargo);
        return cargo;
    }

    /** Folds a command into those before it. One that is lost, repeated or out of order changes all that follow. */
    static int chain(int before, int command) {
        return before * 31 + command;
    }

    static boolean isRefused(int command) {
        return command % 7 == 0;
    }

    /** To and fro across the world, or at rest for one seed in eight. */
    private int along(int seed) {
        int travelled = Math.floorMod((seed >> 8) + (seed & 7) * 2 * clock, 2 * SIDE);
        return Math.abs(travelled - SIDE);
    }

    private int mix(int key, int step) {
        return new SplittableRandom(((long) (salt ^ key) << 32) + step).nextInt();
    }
}
