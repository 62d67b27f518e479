package dev.tickwire.acceptance.crosslanguage;

import static java.util.stream.Collectors.toCollection;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tickwire.Entity;
import dev.tickwire.Player;
import dev.tickwire.acceptance.crosslanguage.Match.Dialect;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;

/** Takes one client's count of objects to each side of every power of two, upwards and then downwards. */
final class CrowdPlay {
    /** The instance and the client's own player. */
    private static final int FIXED = 2;

    private static final int MAX_UPDATES_TO_FILL = 4;

    private final Match match;
    private final Dice dice;

    CrowdPlay(Match match, Dice dice) {
        this.match = match;
        this.dice = dice;
    }

    void run(Dialect dialect) {
        List<Integer> counts = new ArrayList<>();
        for (int bits = 1; bits < PackedCoverage.WIDEST_NET_ID; bits++)
            counts.addAll(List.of(1 << bits, (1 << bits) + 1));
        Client client = match.connect(dialect);
        for (int count : counts) reach(count, client);
        // Twice, so that some netIds of the full width are there to change and to go.
        for (int i = 0; i < 2; i++) reach(counts.get(counts.size() - 1) + 2000, client);
        Collections.reverse(counts);
        for (int count : counts) reach(count, client);
        // Then many widths in one update, each way.
        reach(5000, client);
        reach(FIXED, client);
    }

    private void reach(int count, Client client) {
        match.step(() -> resize(count - FIXED));
        for (int i = 0; i < MAX_UPDATES_TO_FILL && !client.holdsAll(); i++) match.step(() -> {});
        assertThat(client.holdsAll())
                .as("the client has caught up with %d objects", count)
                .isTrue();
    }

    private void resize(int grainCount) {
        Stage stage = match.stage;
        List<Entity> grains = stage.alive().keySet().stream()
                .filter(each -> !(each instanceof Player))
                .collect(toCollection(ArrayList::new));
        Collections.shuffle(grains, new Random(dice.anyLong()));
        int kept = Math.min(grainCount, grains.size() * 99 / 100);
        grains.subList(kept, grains.size()).forEach(stage::destroy);
        stage.stir(0.8);
        for (int i = kept; i < grainCount; i++)
            stage.spawn(match.blueprint.entities().get(0));
    }
}
