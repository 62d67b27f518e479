package dev.tickwire.acceptance.crosslanguage;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tickwire.Entity;
import dev.tickwire.acceptance.crosslanguage.Match.Dialect;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Gives two catalog clients more than a frame can hold: first of new objects, and then of changes. */
final class HerdPlay {
    private static final int COWS = 100;
    private static final int MAX_FRAMES_TO_FILL = 100;

    private final Match match;

    HerdPlay(Match match) {
        this.match = match;
    }

    void run() {
        List<Client> clients = List.of(match.connect(Dialect.CATALOG), match.connect(Dialect.CATALOG));
        List<Entity> cows = new ArrayList<>();
        match.step(() -> {
            for (int i = 0; i < COWS; i++)
                cows.add(match.stage.spawn(match.blueprint.entities().get(0)));
            brand(cows, 2000);
        });
        fill(clients);
        // The view starts over with more than it can finish, and the changes go on meanwhile.
        for (int i = 0; i < 6; i++) match.step(() -> brand(cows, 15_000));
        match.step(() -> brand(cows, 1000));
        fill(clients);
    }

    private void brand(List<Entity> cows, int length) {
        for (Entity cow : cows) {
            byte[] brand = new byte[length];
            brand[0] = (byte) match.ticks();
            GameClasses.set(cow, "brand", brand);
        }
    }

    /** Steps until each has just had a frame that completes its view. */
    private void fill(List<Client> clients) {
        Set<Client> filling = new HashSet<>(clients);
        for (int i = 0; i < MAX_FRAMES_TO_FILL && !filling.isEmpty(); i++) {
            match.step(() -> {});
            filling.removeIf(client -> client.ticksSinceUpdate() == 0 && client.holdsAll());
        }
        assertThat(filling).as("the clients that have not caught up").isEmpty();
    }
}
