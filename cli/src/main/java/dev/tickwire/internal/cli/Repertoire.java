package dev.tickwire.internal.cli;

import dev.tickwire.internal.wire.Field;
import dev.tickwire.internal.wire.Schema;
import dev.tickwire.internal.wire.catalog.Catalog;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The commands that each bot sends, and how often: as the user asked, or less where the game allows less. */
final class Repertoire {
    /** A bot keeps this far under a limit, since the server counts in ticks and the bot by the clock. */
    private static final double HEADROOM = 0.95;

    /** How a server words a refusal for a rate. */
    private static final Pattern OVER_A_RATE =
            Pattern.compile("too (?:often|many commands): the limit (for \\S+ )?is (\\d{1,9}(?:\\.\\d+)?) a second");

    final List<Move> moves = new ArrayList<>();

    /** The limit that all of a player's commands share. */
    private volatile double sharedLimit = Double.POSITIVE_INFINITY;

    /** One of the game's commands. */
    final class Move {
        final String name;
        final List<Field> params;
        private final double wanted;
        private volatile double limit = Double.POSITIVE_INFINITY;

        private Move(Schema.CommandType command, double wanted) {
            name = command.name();
            params = command.fields().stream()
                    .filter(param -> !PageSchema.isRenderTime(param))
                    .toList();
            this.wanted = wanted;
        }

        double perSecond() {
            double total = 0;
            for (Move move : moves) total += move.alone();
            return alone() * Math.min(1, HEADROOM * sharedLimit / total);
        }

        /** Returns how long after an answer the next must wait. A limit under two a second allows for no burst at all. */
        double restSeconds() {
            return limit < 2 ? 1 / limit : 0;
        }

        /** A catalog rounds a limit up, so the first refusal for one tells all the bots its exact value. */
        void learnFrom(String refusal) {
            Matcher over = OVER_A_RATE.matcher(refusal);
            double told = over.matches() ? Double.parseDouble(over.group(2)) : 0;
            if (told == 0) return;
            if (over.group(1) == null) sharedLimit = told;
            else limit = told;
        }

        private double alone() {
            return Math.min(wanted, HEADROOM * limit);
        }
    }

    /**
     * Plans the named commands, or else all. Those that have no rate of their own share the general one evenly.
     *
     * @param named a rate for each name, or NaN for none
     * @throws IllegalArgumentException if the game has no command of some name
     */
    Repertoire(List<Schema.CommandType> commands, Catalog catalog, Map<String, Double> named, double perSecond) {
        List<String> names = commands.stream().map(Schema.CommandType::name).toList();
        for (String name : named.keySet()) {
            if (!names.contains(name)) {
                throw new IllegalArgumentException(
                        "there is no command %s. The commands are %s.".formatted(name, names));
            }
        }
        long sharers = named.isEmpty()
                ? names.size()
                : named.values().stream().filter(rate -> rate.isNaN()).count();
        for (Schema.CommandType command : commands) {
            double own = named.getOrDefault(command.name(), named.isEmpty() ? Double.NaN : 0);
            double wanted = Double.isNaN(own) ? perSecond / (double) sharers : own;
            if (wanted > 0) moves.add(new Move(command, wanted));
        }
        catalog.commands().forEach(this::noteLimit);
    }

    private void noteLimit(Catalog.CommandType command) {
        Catalog.Rate rate = command.rate();
        if (rate == null) return;
        // A command's own limit has a second's burst. One with none is given the shared limit, which has more.
        if (rate.burst() > rate.perSec()) sharedLimit = Math.min(sharedLimit, rate.perSec());
        for (Move move : moves) {
            if (move.name.equals(command.name())) move.limit = rate.perSec();
        }
    }
}
