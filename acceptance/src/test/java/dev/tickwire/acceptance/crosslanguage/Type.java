package dev.tickwire.acceptance.crosslanguage;

import java.util.List;
import java.util.stream.Stream;

/** What a random game declares a field to be. It owes nothing to Tickwire's own reading of that declaration. */
sealed interface Type {
    record Bool() implements Type {}

    /** With a null range, all 32 bits. */
    record Int(Bounds range) implements Type {}

    /** With a null range, a binary32. */
    record Real(boolean isFloat, Bounds range, boolean isAngle) implements Type {}

    /** A position's X, Y or Z, which a game keeps between 0 and {@link #EXTENT}. */
    record Axis(String role, Type number) implements Type {
        static final int EXTENT = 100;
    }

    /** A formula's VX, VY or VZ, in units a second. */
    record Speed(String role, Type number) implements Type {}

    /** The tick from which a formula counts. */
    record Since() implements Type {}

    record Vector(int axes, Bounds range) implements Type {}

    record Rotation() implements Type {}

    /** A type that asks for a codec on the catalog wire. The bits are zero unless that codec takes them. */
    record Tuned(Type plain, String codec, int bits) implements Type {}

    record Choice(String name, List<String> values) implements Type {}

    record Tick() implements Type {}

    record Text(int maxBytes) implements Type {}

    record Bytes(int maxBytes) implements Type {}

    /** Refers to objects of one class, or to any if that is {@link #ANY}. */
    record Ref(String target) implements Type {
        static final String ANY = "Entity";
    }

    record ListOf(Type item, int maxItems) implements Type {}

    /** The key is an {@link Int}, a {@link Text}, a {@link Choice} or a {@link Ref}. */
    record MapOf(Type key, Type value, int maxItems) implements Type {}

    /** A type that is marked as nullable. */
    record Maybe(Type present) implements Type {}

    /** A record, or the fields of an object's class. */
    record Struct(String name, List<Member> members) implements Type {
        boolean hasFormula() {
            return members.stream().anyMatch(member -> member.type() instanceof Since);
        }

        /** Tells whether a game can assign a position to it, and so teleport it. */
        boolean isMovable() {
            return members.stream().anyMatch(member -> member.type() instanceof Axis && !member.isFinal());
        }
    }

    record Bounds(double min, double max, int decimals) {}

    record Member(String name, Type type, boolean isFinal, boolean forOwner) {
        /** Tells which of the game's objects a catalog client holds, with no help from the engine. */
        static final Member SERIAL = new Member("serial", new Int(null), true, false);
    }

    /** Returns this type and all that it holds, at any depth. */
    default Stream<Type> withParts() {
        Stream<Type> parts = Stream.empty();
        if (this instanceof ListOf list) parts = list.item().withParts();
        if (this instanceof MapOf map)
            parts = Stream.concat(map.key().withParts(), map.value().withParts());
        if (this instanceof Maybe maybe) parts = maybe.present().withParts();
        if (this instanceof Struct struct)
            parts = struct.members().stream().flatMap(member -> member.type().withParts());
        return Stream.concat(Stream.of(this), parts);
    }
}
