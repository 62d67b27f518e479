package dev.tickwire.acceptance.crosslanguage;

import dev.tickwire.Entity;
import dev.tickwire.acceptance.crosslanguage.Match.Dialect;
import dev.tickwire.acceptance.crosslanguage.Type.Struct;
import java.util.List;

/** Plays a random game: objects come, change and go, and clients join, send, stall and leave. */
final class RandomPlay {
    /** Gaps between one client's updates, on each side of one and two full deltas. */
    private static final List<Integer> GAPS = List.of(256, 255, 510, 511, 257, 254);

    /** A gap before the first update, which is too long for a byte. */
    private static final int FIRST_GAP = 260;

    /** The engine closes a link that has had no room for 10 s. */
    private static final int MAX_STALL_SECONDS = 9;

    private static final int MAX_CLIENTS = 5;

    private final Match match;
    private final Blueprint blueprint;
    private final Stage stage;
    private final Dice dice;
    private final int ticksPerSend;
    private final int longestGap;
    private int population;
    private long quietUntil;

    RandomPlay(Match match, Dice dice) {
        this.match = match;
        this.dice = dice;
        blueprint = match.blueprint;
        stage = match.stage;
        ticksPerSend = blueprint.tickRate() / blueprint.sendRate();
        longestGap = MAX_STALL_SECONDS * blueprint.tickRate() - ticksPerSend;
    }

    void run() {
        int sends = ticksPerSend == 1 && longestGap > 511 ? 1900 : 250;
        List<Client> hosts = List.of(match.connect(Dialect.PACKED_1), match.connect(Dialect.PACKED_2));
        if (sends > 250) hosts.forEach(host -> host.stall(FIRST_GAP));
        if (dice.chance(0.7)) match.connect(Dialect.CATALOG);
        int[] stalls = new int[hosts.size()];
        match.step(this::changeWorld);
        while (match.ticks() < (long) sends * ticksPerSend) {
            // The hosts are always stalling or about to, so that one game meets every gap on each revision.
            for (int i = 0; sends > 250 && i < hosts.size(); i++) {
                if (!hosts.get(i).isStalled() && stalls[i] < GAPS.size())
                    hosts.get(i).stall(GAPS.get(stalls[i]++));
            }
            if (dice.chance(1.0 / ticksPerSend)) actAsClients(hosts);
            if (chancePerSend(0.01)) quietUntil = match.ticks() + dice.between(0, 25 * ticksPerSend);
            match.step(() -> {
                if (match.ticks() > quietUntil && chancePerSend(2)) changeWorld();
            });
        }
    }

    private boolean chancePerSend(double chance) {
        return dice.chance(chance / ticksPerSend);
    }

    private void actAsClients(List<Client> hosts) {
        if (match.clients.size() < MAX_CLIENTS && dice.chance(0.03)) {
            Client newcomer = match.connect(dice.pick(List.of(Dialect.values())));
            if (dice.chance(0.3)) newcomer.stall(anyGap());
        }
        for (Client client : List.copyOf(match.clients)) {
            if (!client.isPlaying()) continue;
            if (!client.isStalled() && dice.chance(0.015)) client.stall(anyGap());
            if (!hosts.contains(client) && client.isIdle() && dice.chance(0.01)) {
                match.disconnect(client);
            } else if (!blueprint.commands().isEmpty() && client.isIdle() && match.ticks() > quietUntil) {
                if (dice.chance(0.005)) match.sendCommands(client, dice.between(250, 400));
                else if (dice.chance(0.5)) match.sendCommands(client, dice.between(1, 4));
            }
        }
    }

    private int anyGap() {
        int gap = dice.chance(0.5) ? dice.between(2, 6) * ticksPerSend : dice.between(250, 600);
        return Math.min(gap, longestGap);
    }

    private void changeWorld() {
        if (dice.chance(0.03)) population = dice.between(0, 1 << dice.between(0, 5));
        List<Entity> spare = stage.alive().keySet().stream()
                .filter(each -> match.clientOf(each).isEmpty())
                .toList();
        // A slot that is freed and filled between two updates must not pass for the same object.
        double deathRate = spare.size() > population ? 0.4 : 0.03;
        for (Entity entity : spare) {
            if (dice.chance(deathRate)) stage.destroy(entity);
        }
        for (int room = population - spare.size(); room >= 0 && dice.chance(population == 0 ? 0.02 : 0.7); room--) {
            boolean isBot = blueprint.entities().isEmpty() || dice.chance(0.2);
            stage.spawn(isBot ? blueprint.player() : dice.pick(blueprint.entities()));
        }
        stage.stir(dice.fraction() * 0.6);
        while (!blueprint.events().isEmpty() && dice.chance(0.2)) sendEvent(dice.pick(blueprint.events()));
    }

    private void sendEvent(Struct type) {
        Record event = stage.anyEvent(type);
        if (dice.chance(0.5)) {
            stage.game().events().toAll(event);
            for (Client client : match.clients) client.onEvent(type, event);
        } else {
            Client client = dice.pick(match.clients);
            stage.game().events().to(client.player(), event);
            client.onEvent(type, event);
        }
    }
}
