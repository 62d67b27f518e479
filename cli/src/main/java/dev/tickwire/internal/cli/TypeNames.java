package dev.tickwire.internal.cli;

import java.util.Collection;
import java.util.HashSet;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import tools.jackson.core.json.JsonWriteFeature;
import tools.jackson.databind.ObjectWriter;
import tools.jackson.databind.json.JsonMapper;

/** The only ways in which a schema's text, which may be hostile, gets into TypeScript: as a name, a key or a literal. */
final class TypeNames {
    private static final Pattern WORD = Pattern.compile("[\\p{Lu}\\p{Ll}\\p{Lo}0-9]+");
    private static final Pattern PLAIN_KEY = Pattern.compile("[A-Za-z_$][A-Za-z0-9_$]*");
    private static final ObjectWriter ASCII = JsonMapper.shared().writer().with(JsonWriteFeature.ESCAPE_NON_ASCII);

    private final Set<String> taken;

    TypeNames(Collection<String> reserved) {
        taken = new HashSet<>(reserved);
    }

    /**
     * Makes a type's name from some words, adding its kind and then a number if the name is taken. It never starts with
     * a lower-case ASCII letter, and every TypeScript keyword does.
     */
    String claim(String words, String kind) {
        String base = WORD.matcher(words)
                .results()
                .map(word ->
                        Character.toString(Character.toUpperCase(word.group().codePointAt(0)))
                                + word.group().substring(word.group().offsetByCodePoints(0, 1)))
                .collect(Collectors.joining());
        if (base.isEmpty() || Character.isDigit(base.charAt(0))) base = kind + base;
        if (taken.add(base)) return base;
        String name = base + kind;
        for (int n = 2; !taken.add(name); n++) name = base + kind + n;
        return name;
    }

    static String key(String name) {
        return PLAIN_KEY.matcher(name).matches() ? name : literal(name);
    }

    static String literal(String text) {
        return ASCII.writeValueAsString(text);
    }
}
