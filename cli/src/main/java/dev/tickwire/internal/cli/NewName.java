package dev.tickwire.internal.cli;

import static java.util.Locale.ROOT;
import static java.util.stream.Collectors.joining;

import java.text.Normalizer;
import java.util.List;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** A new game's name, in each form that its files need. Every form is ASCII letters and digits, so none needs escaping. */
record NewName(List<String> words) {
    static final int MAX_LENGTH = 50;

    /** As in my-game, my_game, MyGame, RPGArena and Space3D. */
    private static final Pattern WORD = Pattern.compile("[A-Z]+(?=[A-Z][a-z])|[0-9]*[A-Z]*[a-z0-9]*");

    /** The server's own routes. */
    private static final Set<String> TAKEN_PATHS = Set.of("healthz", "readyz");

    /** Java's keywords; the JDK's own package; and the page's folder, from which classes would be served. */
    private static final Set<String> TAKEN_PACKAGES = Set.of("""
            abstract assert boolean break byte case catch char class const continue default do double else enum extends
            false final finally float for goto if implements import instanceof int interface long native new null package
            private protected public return short static strictfp super switch synchronized this throw throws transient
            true try void volatile while java web""".split("\\s+"));

    private static final List<String> API_PACKAGES = List.of(
            "java.lang",
            "dev.tickwire",
            "dev.tickwire.math",
            "dev.tickwire.server",
            "dev.tickwire.client",
            "dev.tickwire.testkit");

    static NewName of(String given) {
        String plain = Normalizer.normalize(given, Normalizer.Form.NFD).replaceAll("[\\p{M}'’]", "");
        List<String> words = WORD.matcher(plain)
                .results()
                .map(MatchResult::group)
                .filter(word -> !word.isEmpty())
                .toList();
        if (words.isEmpty() || !plain.matches("[A-Za-z0-9 ._-]{1,%d}".formatted(MAX_LENGTH))) {
            throw new Failure(
                    ("\"%s\" can't name a game. Use up to %d Latin letters, digits, hyphens, underscores, dots"
                                    + " and spaces, as in my-game.")
                            .formatted(given, MAX_LENGTH));
        }
        NewName name = new NewName(words);
        if (name.path().length() > MAX_LENGTH) {
            throw new Failure(
                    "\"%s\" is over %d characters as %s. Shorten it.".formatted(given, MAX_LENGTH, name.path()));
        }
        return name;
    }

    String title() {
        return words.stream().map(NewName::capitalized).collect(joining(" "));
    }

    /** Returns the game's name on its server, which is also its artifact's. */
    String path() {
        String path = String.join("-", words).toLowerCase(ROOT);
        return TAKEN_PATHS.contains(path) ? path + "-game" : path;
    }

    String javaPackage() {
        String name = identifier().toLowerCase(ROOT);
        return TAKEN_PACKAGES.contains(name) ? name + "game" : name;
    }

    /** @param taken the names that the game's other code uses. Case is ignored, as some file systems ignore it. */
    String javaClass(Set<String> taken) {
        String name = identifier();
        boolean clashes = taken.stream().anyMatch(name::equalsIgnoreCase)
                || API_PACKAGES.stream().anyMatch(api -> exists(api + "." + name));
        return !clashes ? name : name.equals("Game") ? "MyGame" : name + "Game";
    }

    private String identifier() {
        String name = title().replace(" ", "");
        return Character.isDigit(name.charAt(0)) ? "Game" + name : name;
    }

    private static boolean exists(String className) {
        return ClassLoader.getSystemResource(className.replace('.', '/') + ".class") != null;
    }

    private static String capitalized(String word) {
        return word.substring(0, 1).toUpperCase(ROOT) + word.substring(1);
    }
}
