package dev.tickwire.internal.wire;

import java.util.List;
import java.util.function.Predicate;

/**
 * A field's type in a schema. A {@link Scalar}'s value is kept as one stored integer, and two values count as the same
 * when those are equal.
 */
public sealed interface Codec {
    /** The most that a schema may give as {@code maxBytes} or {@code maxItems}. */
    int MAX_CAP = 1_000_000;

    /** Tells whether this is a codec of some kind, or holds one at any depth. */
    default boolean contains(Class<? extends Codec> kind) {
        return anyPart(kind::isInstance);
    }

    /** Tells whether this codec passes a test, or holds one that does at any depth. */
    default boolean anyPart(Predicate<Codec> test) {
        if (test.test(this)) return true;
        if (this instanceof ListOf list) return list.item().anyPart(test);
        if (this instanceof RecordOf record)
            return record.fields().stream().anyMatch(field -> field.codec().anyPart(test));
        return false;
    }

    /** A type whose stored integer has a fixed width. */
    sealed interface Scalar extends Codec {
        /** Returns how many stored integers there are, counted from zero and unsigned. */
        default long steps() {
            return 1L << Integer.SIZE;
        }

        default int widthBits() {
            return BitWriter.width(steps());
        }

        /** Returns the value that a stored integer stands for. */
        default Object plain(long unsigned) {
            if (unsigned >= steps()) {
                throw ProtocolException.malformed(
                        "stored value %d is outside its range, which ends at %d".formatted(unsigned, steps() - 1));
            }
            int stored = (int) unsigned;
            if (this instanceof RangedNumber range) return range.value(stored);
            if (this instanceof RangedInt range) return range.min() + stored;
            if (this instanceof Bool) return stored == 1;
            if (this instanceof Choice choice) return choice.values().get(stored);
            if (this instanceof Float32) {
                double value = Float.intBitsToFloat(stored);
                if (!Double.isFinite(value)) throw ProtocolException.malformed(value + " is not a finite number");
                return value;
            }
            return stored;
        }
    }

    record Bool() implements Scalar {
        @Override
        public long steps() {
            return 2;
        }
    }

    record Int32() implements Scalar {}

    record RangedInt(int min, int max) implements Scalar {
        public static final RangedInt ANY = new RangedInt(Integer.MIN_VALUE, Integer.MAX_VALUE);

        public RangedInt {
            if (min > max) throw new IllegalArgumentException("min %d is above max %d".formatted(min, max));
        }

        @Override
        public long steps() {
            return (long) max - min + 1;
        }

        public int store(int value) {
            return Math.max(min, Math.min(max, value)) - min;
        }
    }

    record Float32() implements Scalar {
        /** The wire has no NaN or infinity: they become zero and the largest float. */
        public static int store(double value) {
            if (Double.isNaN(value)) return 0;
            return Float.floatToIntBits((float) Math.max(-Float.MAX_VALUE, Math.min(Float.MAX_VALUE, value)));
        }
    }

    /** A quantised number. Make one with {@link #of}, which works out the last three components. */
    record RangedNumber(double min, double max, int decimals, double scale, double step, long steps) implements Scalar {
        public static final int MAX_DECIMALS = 15;

        public static RangedNumber of(double min, double max, int decimals) {
            if (!Double.isFinite(min) || !Double.isFinite(max) || min > max) {
                throw new IllegalArgumentException("min %s to max %s is no range".formatted(min, max));
            }
            if (decimals < 0 || decimals > MAX_DECIMALS) {
                throw new IllegalArgumentException("decimals is %d, outside 0..%d".formatted(decimals, MAX_DECIMALS));
            }
            double scale = Math.pow(10, decimals);
            double step = 1 / scale;
            long lastStep = Math.round((max - min) / step);
            if (lastStep >= 1L << Integer.SIZE) {
                throw new IllegalArgumentException(
                        "%s to %s with %d decimals takes more than 32 bits".formatted(min, max, decimals));
            }
            // Adding zero turns -0.0 into 0.0. The hash covers min's bits, and JSON may not keep the sign.
            return new RangedNumber(min + 0.0, max, decimals, scale, step, lastStep + 1);
        }

        public int store(double value) {
            return (int) Math.max(0, Math.min(steps - 1, Math.round((value - min) / step)));
        }

        /** Brings a value within the range. The last step lies past max where max is not on a step itself. */
        public double clamp(double value) {
            return Math.max(min, Math.min(max, value));
        }

        /** Returns the span by which an angle with this range wraps. */
        public double period() {
            // 6.2832 stands for a full turn. Wrapping by the rounded figure would add an error on every lap.
            return decimals > 0 && Math.abs(max - min - 2 * Math.PI) < step / 2 ? 2 * Math.PI : max - min;
        }

        public int storeAngle(double value) {
            double period = period();
            return store(value - period * Math.floor((value - min) / period));
        }

        public double value(int stored) {
            return (min * scale + Integer.toUnsignedLong(stored)) / scale;
        }
    }

    /** An enum. Its {@code typeName} is the game's own, for generated types alone, and may be empty. */
    record Choice(List<String> values, String typeName) implements Scalar {
        public Choice(List<String> values) {
            this(values, "");
        }

        public Choice {
            if (values.isEmpty()) throw new IllegalArgumentException("an enum has no values");
            values = List.copyOf(values);
        }

        @Override
        public long steps() {
            return values.size();
        }
    }

    /** Stored as the low bits of the instance's tick, and moved to each viewer's clock as it is written. */
    record Tick() implements Scalar {}

    /** An object's id in its instance, or zero. */
    record Ref() implements Codec {}

    record Text(int maxBytes) implements Codec {}

    record Bytes(int maxBytes) implements Codec {}

    record ListOf(Codec item, int maxItems, Holds holds) implements Codec {
        public ListOf {
            if (holds == Holds.NULLABLE && maxItems != 1) {
                throw new IllegalArgumentException(
                        "a nullable value has maxItems %d, but must have 1".formatted(maxItems));
            }
            if (holds == Holds.MAP && !isEntry(item)) {
                throw new IllegalArgumentException("a map's items must be records of key and value");
            }
        }

        public ListOf(Codec item, int maxItems) {
            this(item, maxItems, Holds.ITEMS);
        }

        /** Returns the field of a map's keys. */
        public Field key() {
            return ((RecordOf) item).fields().get(0);
        }

        /** Returns the field of a map's values. */
        public Field value() {
            return ((RecordOf) item).fields().get(1);
        }

        private static boolean isEntry(Codec item) {
            return item instanceof RecordOf record
                    && record.fields().stream().map(Field::name).toList().equals(List.of(Holds.KEY, Holds.VALUE));
        }
    }

    /** Its {@code typeName} is as a {@link Choice}'s. */
    record RecordOf(List<Field> fields, String typeName) implements Codec {
        public RecordOf(List<Field> fields) {
            this(fields, "");
        }
    }
}
