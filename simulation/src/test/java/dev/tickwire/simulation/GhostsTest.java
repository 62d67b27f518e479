package dev.tickwire.simulation;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.tickwire.client.Fields;
import dev.tickwire.client.GameObject;
import dev.tickwire.simulation.Things.Crate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** The ways in which a client comes to show what isn't there, acted out. The simulation's checks run on every frame too. */
@ParameterizedClass
@EnumSource(Dialect.class)
class GhostsTest {
    private static final int TICK_MILLIS = 100;
    private static final Simulation.Definition RADIUS_50 = new Simulation.Definition(
            new Rules(false, true, false, 10, 10, new Rules.Reach(50, 0), 1, 0, Double.POSITIVE_INFINITY));

    private final Dialect dialect;
    private final Simulation simulation = new Simulation(RADIUS_50, 1, new Journal(), null);
    private final List<String> heard = new ArrayList<>();
    private Page ada;
    private Arena<?> arena;

    GhostsTest(Dialect dialect) {
        this.dialect = dialect;
    }

    @BeforeEach
    void joinAtTheOrigin() {
        ada = simulation.join(dialect, false);
        simulation.runFor(3 * TICK_MILLIS + TICK_MILLIS / 2);
        arena = simulation.stage.arena;
        ada.client.onAppear("Crate", crate -> heard.add("+" + crate.getString("label")));
        ada.client.onGone("Crate", crate -> heard.add("-" + crate.getString("label")));
    }

    @AfterEach
    void leaveNothingBehind() {
        simulation.converge();
        simulation.finish();
    }

    @Test
    void anObjectThatLeavesAViewAndDiesInTheSameTickGoesOnce() {
        Crate doomed = crate("doomed", 40);
        tick(() -> arena.cast.spawn(doomed));

        tick(() -> {
            doomed.x = 150;
            arena.cast.destroy(doomed);
            arena.cast.spawn(crate("heir", 40));
        });
        tick(() -> {});

        assertThat(heard).containsExactly("+doomed", "-doomed", "+heir");
        assertThat(crates()).containsOnlyKeys("heir");
    }

    @Test
    void anObjectThatFlickersAtTheEdgeComesOnceAndStays() {
        Crate moth = crate("moth", 50.1);
        tick(() -> arena.cast.spawn(moth));
        assertThat(heard).isEmpty();

        for (int i = 0; i < 20; i++) {
            for (double x : List.of(49.9, 50.1, 54.9)) tick(() -> moth.x = x);
        }

        assertThat(heard).containsExactly("+moth");
    }

    @Test
    void anObjectThatFlickersAcrossBothEdgesComesAndGoesEachTimeButNotDuringAStall() {
        Crate moth = crate("moth", 49.9);
        tick(() -> arena.cast.spawn(moth));
        flicker(moth, 2);
        assertThat(heard).containsExactly("+moth", "-moth", "+moth", "-moth", "+moth");

        heard.clear();
        ada.cable().suffer(Mishap.BACK_UP, 6 * TICK_MILLIS);
        flicker(moth, 3);
        tick(() -> moth.x = 52);

        assertThat(heard).isEmpty();
        assertThat(crates().get("moth").getDouble("x")).isEqualTo(52, within(0.05));
    }

    @Test
    void aReferenceNeverBindsToAReusedId() {
        Crate holder = crate("holder", 10);
        Crate target = crate("target", 20);
        holder.next = target;
        tick(() -> List.of(holder, target).forEach(arena.cast::spawn));
        int id = crates().get("target").getInt("id");
        assertThat(crates().get("holder").getInt("next")).isEqualTo(id);

        // The first newcomer takes the target's slot at once, and a later one its netId, where those come round.
        List<Integer> laterIds = new ArrayList<>();
        Crate last = target;
        for (int i = 0; i < 200; i++) {
            Crate doomed = last;
            Crate newcomer = crate("newcomer", 20);
            tick(() -> {
                arena.cast.destroy(doomed);
                arena.cast.spawn(newcomer);
            });
            laterIds.add(crates().get("newcomer").getInt("id"));
            assertThat(crates().get("holder").getInt("next")).isZero();
            last = newcomer;
        }

        assertThat(laterIds.contains(id)).isEqualTo(dialect == Dialect.CATALOG);
    }

    @Test
    void aLateJoinerAndAVeteranHoldTheSameState() {
        for (int round = 0; round < 300; round++) {
            if (round % 50 == 10) ada.cable().suffer(round % 100 == 10 ? Mishap.BACK_UP : Mishap.RESET, 700);
            tick(() -> {
                for (int i = 0; i < 5; i++) arena.moves.makeAny();
            });
        }
        Page late = simulation.join(dialect, false);
        simulation.converge();
        tick(() -> arena.cast.seated().forEach(this::showEverything));
        simulation.converge();

        assertThat(stateOf(ada)).hasSize(arena.cast.living.size() + 1).hasSizeGreaterThan(5);
        assertThat(stateOf(late)).isEqualTo(stateOf(ada));
    }

    private void showEverything(Pawn pawn) {
        pawn.reach = new Rules.Reach(Double.POSITIVE_INFINITY, 0);
        arena.world().setView(pawn, pawn.reach.toView());
    }

    /** It leaves out what is each client's own: owner fields, and a tick on its clock. */
    private static Map<Integer, Map<String, Object>> stateOf(Page page) {
        Map<Integer, Map<String, Object>> state = new TreeMap<>();
        state.put(0, valuesOf(page.client.latest().instance()));
        for (GameObject object : page.objects()) state.put(object.getInt("serial"), valuesOf(object));
        state.values().forEach(values -> values.keySet().removeAll(List.of("ordersRun", "pocket", "deadline")));
        return state;
    }

    private static Map<String, Object> valuesOf(Fields fields) {
        Map<String, Object> values = new HashMap<>();
        for (String name : fields.names())
            values.put(name, fields.get(name) instanceof Fields record ? valuesOf(record) : fields.get(name));
        return values;
    }

    private void flicker(Crate moth, int times) {
        for (int i = 0; i < times; i++) {
            tick(() -> moth.x = 55.1);
            tick(() -> moth.x = 49.9);
        }
    }

    private Crate crate(String label, double x) {
        Crate crate = new Crate(simulation.stage.nextSerial());
        crate.label = label;
        crate.x = x;
        return crate;
    }

    private Map<String, GameObject> crates() {
        return ada.client.latest().entities("Crate").stream()
                .collect(toMap(crate -> crate.getString("label"), crate -> crate));
    }

    /** Makes a change within the next tick, and lets its frame arrive. */
    private void tick(Runnable change) {
        arena.executor().execute(change);
        simulation.runFor(TICK_MILLIS);
    }
}
