package dev.tickwire.acceptance.badlink;

import dev.tickwire.client.Client;
import dev.tickwire.client.GameObject;
import dev.tickwire.client.GameView;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;

/**
 * What one client has seen of a {@link Pasture}. A page keeps the same in bad-link/shepherd.ts.
 *
 * @param refusedSteps those whose command was refused
 */
record Diary(List<Sighting> sightings, List<Integer> refusedSteps, List<Long> bellTicks) {
    /** @param rows the ball's and each sheep's: a serial, a position, and then values that every wire carries exactly */
    record Sighting(int step, long tick, long rttMs, long anomalies, List<List<Double>> rows) {}

    static List<Double> row(double... values) {
        return DoubleStream.of(values).boxed().toList();
    }

    /** Has a Java client join, and keep one. */
    @SuppressWarnings("FutureReturnValueIgnored") // The diary tells how it went.
    static Diary keptBy(Client client, int number, boolean isCatalog) {
        Diary diary = new Diary(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
        client.on("Bell", bell -> diary.bellTicks.add((long) bell.getInt("rungAt")));
        client.onUpdate(view -> {
            if (view.instance().getBoolean("isChecked")) diary.write(client, view, isCatalog);
        });
        client.connectAsync(Map.of("number", number));
        return diary;
    }

    @SuppressWarnings("FutureReturnValueIgnored")
    private void write(Client client, GameView view, boolean isCatalog) {
        int step = view.instance().getInt("step");
        List<GameObject> flock = view.entities("Sheep");
        Map<Integer, Integer> serials = new HashMap<>(Map.of(0, 0));
        for (List<GameObject> ofType : List.of(flock, view.entities("Lamb")))
            ofType.forEach(each -> serials.put(each.getInt("id"), each.getInt("serial")));
        GameObject ball = view.entities("Ball").get(0);
        List<List<Double>> rows = new ArrayList<>(List.of(row(0, ball.getDouble("x"), ball.getDouble("y"))));
        for (GameObject sheep : flock) {
            rows.add(row(
                    sheep.getInt("serial"),
                    sheep.getDouble("x"),
                    sheep.getDouble("y"),
                    sheep.getInt("wool"),
                    (double) (sheep.getInt("shornAt") - view.tick()),
                    serials.getOrDefault(sheep.getInt("friend"), -1),
                    serials.getOrDefault(sheep.getInt("lamb"), -1)));
        }
        long anomalies = isCatalog ? view.extras().anomalies() : 0;
        sightings.add(new Sighting(
                step, view.tick(), client.rtt().orElse(Duration.ZERO).toMillis(), anomalies, rows));

        GameObject newest = flock.stream()
                .max(Comparator.comparing(sheep -> sheep.getInt("serial")))
                .orElseThrow();
        client.send(
                        "point",
                        Map.of(
                                "step",
                                step,
                                "at",
                                view.tick(),
                                "briefly",
                                view.tick() - 2,
                                "sheep",
                                newest.get("id"),
                                "lamb",
                                newest.get("lamb")))
                .thenAccept(outcome -> {
                    if (!outcome.ok()) refusedSteps.add(step);
                });
    }
}
