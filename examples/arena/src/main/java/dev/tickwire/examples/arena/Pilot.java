package dev.tickwire.examples.arena;

import dev.tickwire.MaxSize;
import dev.tickwire.Range;
import java.util.List;

/** Who flies a ship. The leaderboard and the kill feed carry this, because they name ships that are out of view. */
record Pilot(
        @MaxSize(bytes = 96) String name,
        @Range(min = 0, max = 359) int hue,
        boolean bot) {
    private static final List<String> STARS =
            List.of("Vega", "Rigel", "Altair", "Deneb", "Mira", "Spica", "Castor", "Sirius", "Mizar", "Atlas");

    static Pilot human(int number, String name) {
        String tidy = name.replaceAll("[\\p{Cc}\\p{Z}]+", " ").strip();
        return new Pilot(tidy.isEmpty() ? "Pilot " + (number + 1) : tidy, hueOf(number), false);
    }

    static Pilot bot(int number) {
        return new Pilot("Bot " + STARS.get(number % STARS.size()) + "-" + (number + 1), hueOf(number), true);
    }

    /** Steps by the golden angle, which keeps pilots who join together far apart in colour. */
    private static int hueOf(int number) {
        return Math.floorMod(330 + number * 137, 360);
    }
}
