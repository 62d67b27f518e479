package dev.tickwire.internal.seating;

import java.text.Normalizer;
import java.util.Locale;
import java.util.random.RandomGenerator;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A room's name or invite code.
 *
 * @param text as it was given, without the spaces around it
 * @param key the same for all spellings that differ only in letter case
 */
public record RoomName(String text, String key) {
    public static final String RULE = "a name is 1 to 64 letters, digits, spaces and - _ . '";

    private static final Pattern LEGAL = Pattern.compile("[\\p{L}\\p{M}\\p{Nd} _.'-]{1,64}");
    /** None of these is easily taken for another: there is no 0, O, 1, I or L. */
    private static final String CODE_ALPHABET = "ABCDEFGHJKMNPQRSTUVWXYZ23456789";

    private static final int CODE_LENGTH = 8;

    /** Returns null for a name that no room can have. */
    public static @Nullable RoomName parse(String given) {
        // Keyboards differ in how they spell accents, and some give wide letters or spaces that don't break.
        String text = Normalizer.normalize(given, Normalizer.Form.NFKC).strip();
        if (!LEGAL.matcher(text).matches()) return null;
        return new RoomName(text, text.toLowerCase(Locale.ROOT).toUpperCase(Locale.ROOT));
    }

    public static RoomName newCode(RandomGenerator random) {
        StringBuilder code = new StringBuilder();
        while (code.length() < CODE_LENGTH) code.append(CODE_ALPHABET.charAt(random.nextInt(CODE_ALPHABET.length())));
        return new RoomName(code.toString(), code.toString());
    }
}
