package dev.tickwire.internal.engine;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One seat's resume tokens. A welcome can be lost, so the token that was shown for it stays good until the client proves
 * that it has the new one.
 */
final class Tokens {
    private static final int MAX_REMEMBERED = 16;

    /** Oldest first, with whether each is still good. */
    private final Map<String, Boolean> isGood = new LinkedHashMap<>();

    private String newest = "";

    boolean isGood(String token) {
        return isGood.getOrDefault(token, false);
    }

    boolean isNewest(String token) {
        return token.equals(newest);
    }

    /** Adds the newest, and returns one to forget if there are too many. That is never the one that was shown for it. */
    @Nullable
    String add(String token, String shown) {
        newest = token;
        isGood.put(token, true);
        if (isGood.size() <= MAX_REMEMBERED) return null;
        String oldest = isGood.keySet().stream()
                .filter(each -> !each.equals(shown))
                .findFirst()
                .orElseThrow();
        isGood.remove(oldest);
        return oldest;
    }

    /** Retires all others, if this is the newest. */
    void confirm(String token) {
        if (isNewest(token)) isGood.replaceAll((each, good) -> each.equals(token));
    }

    Set<String> all() {
        return isGood.keySet();
    }
}
