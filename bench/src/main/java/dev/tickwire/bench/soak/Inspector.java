package dev.tickwire.bench.soak;

import dev.tickwire.client.Fields;
import dev.tickwire.client.GameObject;
import dev.tickwire.client.GameView;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Holds all that one bot is told to the {@link Laws}. Each method throws an {@link IllegalStateException} at a breach. */
final class Inspector {
    private static final double LEAVE_RADIUS = 1.1 * Laws.VIEW_RADIUS;

    private final int name;
    private final boolean isLaden;
    private final List<Fields> beats = new ArrayList<>();
    private final List<Fields> whispers = new ArrayList<>();
    private @Nullable Laws last;
    private boolean isSameLink;
    private int lastStep;
    private int chain;

    Inspector(int name, boolean isLaden) {
        this.name = name;
        this.isLaden = isLaden;
    }

    void noteBeat(Fields beat) {
        beats.add(beat);
    }

    void noteWhisper(Fields whisper) {
        whispers.add(whisper);
    }

    /** The events of a gap are lost. */
    void noteDrop() {
        isSameLink = false;
    }

    void check(GameView now, int stepsSent) {
        Laws laws = new Laws(now.instance().getInt("salt"), now.instance().getInt("clock"));
        if (last != null) {
            expect("the salt", last.salt(), laws.salt());
            require(laws.clock() > last.clock(), "the clock went from %d to %d", last.clock(), laws.clock());
        }
        int own = Laws.keyOfPlayer(now.me().getInt("number"));
        checkOwn(now.me(), laws, own, stepsSent);
        checkEvents(laws, own);
        Map<Integer, GameObject> held = new HashMap<>();
        for (GameObject player : now.players()) hold(held, Laws.keyOfPlayer(player.getInt("number")), player);
        for (String type : List.of("Mote", "Ghost")) {
            for (GameObject body : now.entities(type)) hold(held, body.getInt("serial"), body);
        }
        for (int number : now.instance().getList("roster", Integer.class)) {
            int key = Laws.keyOfPlayer(number);
            GameObject player = take(held, laws, own, key, true);
            if (player != null) checkPlayer(player, laws, own, key, held.get(laws.serialIn(number % Laws.MOTES)));
        }
        for (int slot = 0; slot < Laws.MOTES + Laws.GHOSTS; slot++) checkSlot(held, laws, own, slot);
        require(held.isEmpty(), "it holds what does not exist: %s", held);
        last = laws;
        isSameLink = true;
    }

    private void checkOwn(GameObject me, Laws laws, int own, int stepsSent) {
        expect("its own name", name, me.getInt("name"));
        expect("its purse", laws.purse(own), me.getInt("purse"));
        require(Arrays.equals(laws.cargo(own, isLaden), me.getBytes("cargo")), "its cargo has wrong bytes");
        int step = me.getInt("lastStep");
        require(step >= lastStep && step <= stepsSent, "step %d follows %d, with %d sent", step, lastStep, stepsSent);
        while (lastStep < step) chain = Laws.chain(chain, ++lastStep);
        expect("the chain of its commands", chain, me.getInt("chain"));
    }

    private void checkEvents(Laws laws, int own) {
        List<Integer> heard = beats.stream().map(beat -> beat.getInt("clock")).toList();
        if (last != null && isSameLink) {
            List<Integer> due = IntStream.rangeClosed(last.clock() + 1, laws.clock())
                    .filter(clock -> clock % Orbit.BEAT_TICKS == 0)
                    .boxed()
                    .toList();
            expect("the beats", due, heard);
        }
        expect(
                "the whispers",
                heard,
                whispers.stream().map(each -> each.getInt("clock")).toList());
        for (Fields whisper : whispers)
            expect("a whisper", new Laws(laws.salt(), whisper.getInt("clock")).purse(own), whisper.getInt("purse"));
        beats.clear();
        whispers.clear();
    }

    private static void checkPlayer(GameObject player, Laws laws, int own, int key, @Nullable GameObject quarry) {
        checkSecret(player, laws, own, key);
        require(key == own || !player.names().contains("purse"), "it has another's purse: %s", player);
        if (quarry != null) expect("a player's quarry", quarry.getInt("id"), player.getInt("quarry"));
    }

    private static void checkSlot(Map<Integer, GameObject> held, Laws laws, int own, int slot) {
        int key = laws.serialIn(slot);
        boolean isMote = slot < Laws.MOTES;
        GameObject body =
                take(held, laws, own, key, isMote || !laws.isCloaked(key) || laws.team(key) == laws.team(own));
        if (body == null) return;
        expect("a mark", laws.mark(key), body.getInt("mark"));
        if (isMote) {
            expect("a label", laws.label(key), body.getString("label"));
            expect("a trail", laws.trail(key), body.getList("trail", Integer.class));
        } else {
            checkSecret(body, laws, own, key);
        }
    }

    private static void checkSecret(GameObject object, Laws laws, int own, int key) {
        boolean isTrusted = laws.team(key) == laws.team(own);
        expect("trust", isTrusted, object.getBoolean("trusted"));
        expect("a team's secret", isTrusted ? laws.teamSecret(key) : 0, object.getInt("secret"));
    }

    /** Strikes an object off, having checked that it is held if it must be, and only if it may be, and where it is. */
    private static @Nullable GameObject take(
            Map<Integer, GameObject> held, Laws laws, int own, int key, boolean isVisible) {
        GameObject object = held.remove(key);
        int x = laws.x(key);
        int y = laws.y(key);
        double dx = x - laws.x(own);
        double dy = y - laws.y(own);
        double distance = Math.sqrt(dx * dx + dy * dy);
        if (object == null) {
            require(
                    !isVisible || distance >= Laws.VIEW_RADIUS,
                    "it lacks object %d, at a distance of %.1f",
                    key,
                    distance);
            return null;
        }
        require(isVisible, "it holds what is hidden from it: %s", object);
        require(distance <= LEAVE_RADIUS, "it holds %s, at a distance of %.1f", object, distance);
        expect("an x", x, object.getInt("x"));
        expect("a y", y, object.getInt("y"));
        return object;
    }

    private static void hold(Map<Integer, GameObject> held, int key, GameObject object) {
        require(held.put(key, object) == null, "it holds two of %s", object);
    }

    static void expect(String what, Object expected, Object actual) {
        if (!expected.equals(actual))
            throw new IllegalStateException("%s: %s, and not %s".formatted(what, actual, expected));
    }

    @SuppressWarnings("AnnotateFormatMethod") // That annotation is in a library which this module doesn't have.
    static void require(boolean holds, String breach, Object... values) {
        if (!holds) throw new IllegalStateException(breach.formatted(values));
    }
}
