package dev.tickwire.examples.dice;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Who sits where. During a game every chair has a person or a bot in it. */
final class Chairs {
    private static final List<String> BOT_NAMES = List.of("Barnacle", "Cutlass", "Doubloon", "Grog", "Plank", "Scurvy");

    private final Table table;

    Chairs(Table table) {
        this.table = table;
    }

    Gambler at(int chair) {
        return find(chair).orElseThrow();
    }

    /** The next player round the table who has dice. */
    Gambler after(int chair) {
        Gambler next = at((chair + 1) % table.rules.seats());
        return next.diceLeft > 0 ? next : after(next.chair);
    }

    List<Gambler> withDice() {
        return table.players().stream().filter(gambler -> gambler.diceLeft > 0).toList();
    }

    int diceInPlay() {
        return table.players().stream().mapToInt(gambler -> gambler.diceLeft).sum();
    }

    Stream<Gambler> people() {
        return table.players().stream().filter(gambler -> !gambler.bot);
    }

    Optional<Gambler> host() {
        return people().filter(gambler -> gambler.host).findFirst();
    }

    /** One is free, because the table has a seat for each chair, and is locked while bots are in any. */
    Gambler seat(String name) {
        Gambler gambler = new Gambler(name, free().findFirst().orElseThrow());
        gambler.host = host().isEmpty();
        return gambler;
    }

    /** A player that the game spawns has no client, and takes no seat. */
    Gambler seatBot(int chair) {
        Gambler bot = table.spawn(new Gambler(BOT_NAMES.get(chair), chair));
        bot.bot = true;
        return bot;
    }

    void fillWithBots() {
        free().forEach(this::seatBot);
    }

    void dismissBots() {
        table.players().stream().filter(gambler -> gambler.bot).forEach(table::destroy);
    }

    private IntStream free() {
        return IntStream.range(0, table.rules.seats())
                .filter(chair -> find(chair).isEmpty());
    }

    private Optional<Gambler> find(int chair) {
        return table.players().stream()
                .filter(gambler -> gambler.chair == chair)
                .findFirst();
    }
}
