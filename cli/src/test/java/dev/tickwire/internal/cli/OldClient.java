package dev.tickwire.internal.cli;

import dev.tickwire.client.Client;
import dev.tickwire.client.Fields;
import dev.tickwire.client.GameObject;
import dev.tickwire.client.GameView;
import dev.tickwire.client.JoinException;
import dev.tickwire.client.Outcome;
import dev.tickwire.client.Wire;
import dev.tickwire.internal.cli.Change.Verdict;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/** A program that was written for {@link CompatibilityTest}'s first version, on the real Java client. */
record OldClient(String url, String schema, Wire wire) {
    enum Mood {
        CALM,
        CROSS
    }

    /** Plays once with the least of everything, and once with the most that the first version allows. */
    Verdict play() {
        if (fails(false)) return Verdict.INCOMPATIBLE;
        return fails(true) ? Verdict.AT_RISK : Verdict.COMPATIBLE;
    }

    private boolean fails(boolean most) {
        try (Client client =
                Client.builder(url).schema(schema).wire(wire).reconnect(false).build()) {
            client.connect(
                    Map.of("name", most ? "12345678" : "A", "level", most ? 9 : 1, "side", most ? "BLUE" : "RED"));
            CompletableFuture<Fields> heard = new CompletableFuture<>();
            client.on("Thud", heard::complete);
            Outcome moved = client.send(
                            "move",
                            Map.of(
                                    "dx", most ? 5 : 0,
                                    "power", 0.5,
                                    "note", most ? "12345678" : "",
                                    "path", most ? List.of(1, 2, 3) : List.of(),
                                    "gait", most ? "RUN" : "WALK"))
                    .join();
            if (!moved.ok() || !client.send("wave").join().ok()) return true;
            heard.join().getInt("force");
            read(client.latest());
            return false;
        } catch (JoinException | IllegalArgumentException e) {
            return true;
        }
    }

    private static void read(GameView view) {
        view.instance().getInt("round");
        view.me().getInt("coins");
        for (GameObject player : view.players()) {
            player.getInt("hp");
            player.getDouble("speed");
            player.getString("title");
            player.getEnum("mood", Mood.class);
            player.getList("scores", Integer.class);
            player.getRecord("home").getInt("floor");
        }
        view.entities("Crate").forEach(crate -> crate.getBoolean("open"));
    }
}
