package dev.tickwire.acceptance;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A value that a codec may blur. It stands anywhere in a tree of maps and lists, whose other leaves must be equal. */
public interface Expected {
    boolean admits(Object actual);

    /** A number. With a period above zero, it is an angle, and may be a whole turn away. */
    record Near(double value, double tolerance, double period) implements Expected {
        public Near(double value, double tolerance) {
            this(value, tolerance, 0);
        }

        @Override
        public boolean admits(Object actual) {
            if (!(actual instanceof Number number)) return false;
            double error = number.doubleValue() - value;
            return Math.abs(period > 0 ? Math.IEEEremainder(error, period) : error) <= tolerance;
        }
    }

    /** A unit quaternion, which is the same rotation as its negation. */
    record Rotation(double x, double y, double z, double w, double tolerance) implements Expected {
        /** Three parts are sent in steps of 0.0014, and the errors of all three may add up in the fourth. */
        public static final double QUAT3_TOLERANCE = 0.0025;

        /** Four decimals, and then the game's own normalizing. */
        public static final double PACKED_TOLERANCE = 0.0002;

        @Override
        public boolean admits(Object actual) {
            return Stream.of(1, -1)
                    .anyMatch(sign -> differences(parts(sign), actual).isEmpty());
        }

        private Map<String, Near> parts(int sign) {
            return Map.of(
                    "x",
                    new Near(sign * x, tolerance),
                    "y",
                    new Near(sign * y, tolerance),
                    "z",
                    new Near(sign * z, tolerance),
                    "w",
                    new Near(sign * w, tolerance));
        }
    }

    /** Fails with a line for each of the first places at which a tree is not as expected. */
    static void require(String what, Object expected, Object actual) {
        List<String> found = differences(expected, actual);
        if (!found.isEmpty())
            throw new AssertionError("In " + what + ": "
                    + String.join("\n", found.subList(0, Math.min(5, found.size()))));
    }

    private static List<String> differences(Object expected, Object actual) {
        List<String> found = new ArrayList<>();
        compare("", expected, actual, found);
        return found;
    }

    private static void compare(String path, Object expected, Object actual, List<String> found) {
        if (expected instanceof Map<?, ?> fields
                && actual instanceof Map<?, ?> given
                && fields.keySet().equals(given.keySet())) {
            fields.forEach((name, field) -> compare(path + "." + name, field, given.get(name), found));
        } else if (expected instanceof List<?> items
                && actual instanceof List<?> given
                && items.size() == given.size()) {
            for (int i = 0; i < items.size(); i++) compare(path + "[" + i + "]", items.get(i), given.get(i), found);
        } else if (!(expected instanceof Expected blurred ? blurred.admits(actual) : expected.equals(actual))) {
            found.add("%s is %s, not %s".formatted(path, actual, expected));
        }
    }
}
