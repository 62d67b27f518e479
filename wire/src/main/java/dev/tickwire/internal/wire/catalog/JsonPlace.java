package dev.tickwire.internal.wire.catalog;

import dev.tickwire.internal.wire.ProtocolException;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import tools.jackson.databind.JsonNode;

/** A value in a catalog's JSON, with the path that an error gives for it. */
record JsonPlace(JsonNode node, String path) {
    JsonPlace get(String key) {
        require(node.isObject(), "an object");
        return new JsonPlace(node.path(key), path + "." + brief(key));
    }

    /** Returns one of the keys that Tickwire adds to this object. */
    JsonPlace hint(String key) {
        return new JsonPlace(node.path(Hints.KEY).path(key), path + "." + Hints.KEY + "." + key);
    }

    /** Tells whether an optional key is set. A writer leaves out false and zero, so they count as not set. */
    boolean isSet() {
        return !node.isMissingNode() && node.booleanValue(true) && node.doubleValue(1) != 0;
    }

    void forbid(String because) {
        require(!isSet(), "left out " + because);
    }

    /** Returns an array's items. One that has a name is called by it. */
    List<JsonPlace> items() {
        require(node.isArray(), "an array");
        return IntStream.range(0, node.size())
                .mapToObj(i -> {
                    String name = node.get(i).path("name").stringValue("");
                    return new JsonPlace(node.get(i), path + "[" + (name.isEmpty() ? i : brief(name)) + "]");
                })
                .toList();
    }

    List<JsonPlace> items(int least, int most) {
        List<JsonPlace> items = items();
        if (items.size() < least || items.size() > most) {
            String range = least == most
                    ? "" + least
                    : most == Integer.MAX_VALUE ? "at least " + least : least + " to " + most;
            throw fault("has %d entries, but must have %s".formatted(items.size(), range));
        }
        return items;
    }

    /** Reads an array of names that all differ. */
    List<String> names(int least, int most) {
        Set<String> taken = new HashSet<>();
        return items(least, most).stream().map(item -> item.newName(taken)).toList();
    }

    List<String> sortedNames(int least, int most) {
        List<String> names = names(least, most);
        requireOrder(names, Comparator.naturalOrder(), "by name");
        return names;
    }

    /** Checks the order of what was read from this array's items. */
    <T> void requireOrder(List<T> read, Comparator<? super T> order, String rule) {
        for (int i = 1; i < read.size(); i++) {
            int step = order.compare(read.get(i - 1), read.get(i));
            if (step == 0) throw items().get(i).fault("repeats the entry before it");
            if (step > 0) throw items().get(i).fault("is out of order, which is " + rule);
        }
    }

    String newName(Set<String> taken) {
        require(taken.add(name()), "a name that is not yet taken");
        return name();
    }

    String name() {
        require(!text().isEmpty(), "a name that is not empty");
        return text();
    }

    String text() {
        require(node.isString(), "a string");
        return node.stringValue();
    }

    /** Tells whether this is the first of two words, and not the second. */
    boolean isRatherThan(String first, String second) {
        String word = node.stringValue("");
        require(word.equals(first) || word.equals(second), first + " or " + second);
        return word.equals(first);
    }

    /** Tells whether an optional key is set, to the only word that it may hold. */
    boolean isSetTo(String word) {
        require(!isSet() || node.stringValue("").equals(word), word + ", or left out");
        return isSet();
    }

    int integer(int least, int most) {
        if (!node.isInt() || node.intValue() < least || node.intValue() > most) {
            throw wrong(least == most ? "" + least : "a whole number from " + least + " to " + most);
        }
        return node.intValue();
    }

    int positive() {
        return integer(1, Integer.MAX_VALUE);
    }

    double real() {
        double real = node.doubleValue(Double.NaN);
        require(Double.isFinite(real), "a finite number");
        return real;
    }

    double positiveReal() {
        require(node.doubleValue(0) > 0, "a finite number above 0");
        return real();
    }

    List<Double> reals(int count) {
        return items(count, count).stream().map(JsonPlace::real).toList();
    }

    void require(boolean holds, String expected) {
        if (!holds) throw wrong(expected);
    }

    ProtocolException wrong(String expected) {
        return fault(
                "is %s, but must be %s".formatted(node.isMissingNode() ? "missing" : brief(node.toString()), expected));
    }

    ProtocolException fault(String cause) {
        return ProtocolException.malformed(path + " " + cause);
    }

    private static String brief(String text) {
        return text.length() <= 40 ? text : text.substring(0, 40) + "...";
    }
}
