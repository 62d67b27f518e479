package dev.tickwire.scenario;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** Plays a {@link Heist} at random for some teams. What it does depends on its seed, and on nothing that it didn't make. */
final class HeistPlay {
    private final Heist game;
    private final Random random;
    private final int[] teams;
    private final List<Heist.Thing> hiding = new ArrayList<>();
    private final List<Heist.Thing> open = new ArrayList<>();
    private int lastTag;

    HeistPlay(Heist game, long seed, int firstTag, int... teams) {
        this.game = game;
        this.random = new Random(seed);
        this.lastTag = firstTag;
        this.teams = teams;
    }

    boolean oneIn(int chances) {
        return random.nextInt(chances) == 0;
    }

    int below(int bound) {
        return random.nextInt(bound);
    }

    int anyTeam() {
        return teams[below(teams.length)];
    }

    /** Spawns, moves, changes and destroys mines and darts, and tells their holders. */
    void stirHiding() {
        for (int i = below(3); i > 0; i--) hiding.add(place(oneIn(3) ? new Heist.Dart() : new Heist.Mine()));
        for (Heist.Thing thing : hiding) {
            if (oneIn(3)) thing.x = (thing.x + below(60)) % 1000;
            if (oneIn(30)) game.world().teleport(thing);
            if (oneIn(20)) game.events().toViewers(thing, new Heist.Tip(thing.tag, null));
            if (thing instanceof Heist.Dart dart && oneIn(10)) dart.since = game.tick();
            if (thing instanceof Heist.Mine mine && oneIn(5)) mine.fuse = below(99);
            if (thing instanceof Heist.Mine mine && oneIn(40)) mine.casing = text();
        }
        thin(hiding);
    }

    /** Does the like with coins and safes, whose secrets it leaves alone. A hoard takes several updates to appear. */
    void stirOpen(boolean withHoard) {
        for (int i = below(3); i > 0; i--) open.add(place(oneIn(3) ? new Heist.Safe() : new Heist.Coin()));
        if (withHoard) {
            for (int i = 0; i < 4; i++) {
                Heist.Coin coin = place(new Heist.Coin());
                coin.x = 500;
                coin.y = 0;
                coin.motto = "$".repeat(25_000);
                open.add(coin);
            }
        }
        for (Heist.Thing thing : open) {
            if (oneIn(6)) thing.y = below(300);
            if (thing instanceof Heist.Safe safe && oneIn(4)) safe.dents++;
            if (thing instanceof Heist.Coin coin && oneIn(8)) {
                coin.trap = anyMine();
                coin.twin = open.get(below(open.size())) instanceof Heist.Coin other ? other : null;
            }
        }
        thin(open);
    }

    void stirSecrets(Heist.Safe safe) {
        if (oneIn(4)) safe.papers = text();
        if (oneIn(4)) safe.dice = random.ints(below(6), 1, 7).boxed().toList();
        if (oneIn(4)) safe.guard = anyMine();
    }

    void stirSecrets(Heist.Agent agent) {
        if (oneIn(2)) agent.ammo = below(99);
        if (oneIn(6)) agent.diary = text();
        for (int i = below(3); i > 0; i--) game.events().to(agent, new Heist.Tip(below(99), anyMine()));
        if (oneIn(5)) game.events().bytesTo(agent, 1, new byte[below(500)]);
    }

    void walk(Heist.Agent agent) {
        if (oneIn(2)) agent.x = (agent.x + below(80)) % 1000;
    }

    Heist.Mine anyMine() {
        return !hiding.isEmpty() && hiding.get(below(hiding.size())) instanceof Heist.Mine mine ? mine : null;
    }

    private String text() {
        return oneIn(12) ? "#".repeat(below(50_000)) : "note " + below(1000);
    }

    private <T extends Heist.Thing> T place(T thing) {
        thing.y = below(300);
        if (thing instanceof Heist.Dart dart) dart.since = game.tick();
        return game.put(thing, ++lastTag, anyTeam(), below(1000));
    }

    private void thin(List<Heist.Thing> things) {
        things.removeIf(thing -> {
            if (!oneIn(20)) return false;
            game.destroy(thing);
            return true;
        });
    }
}
