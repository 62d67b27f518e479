package dev.tickwire.scenario;

import static dev.tickwire.Sync.Role.ANGLE;
import static dev.tickwire.Sync.Role.TICK;
import static dev.tickwire.Sync.Role.X;
import static dev.tickwire.Sync.Role.Y;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.tickwire.Arrival;
import dev.tickwire.Catalog;
import dev.tickwire.Entity;
import dev.tickwire.Game;
import dev.tickwire.Instance;
import dev.tickwire.MaxSize;
import dev.tickwire.Player;
import dev.tickwire.Range;
import dev.tickwire.Sync;
import dev.tickwire.internal.model.FieldModel;
import dev.tickwire.internal.wire.Codec;
import dev.tickwire.internal.wire.Holds;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

/** Where ranges, caps and {@code @Nullable} reach, and where they are faults. */
// Tickwire reads these members by reflection, and some are wrong on purpose.
@SuppressWarnings({"unused", "NullablePrimitive", "NullableOptional"})
class TypeAnnotationsTest {
    record Join() {}

    static final class Jakarta {
        @Retention(RetentionPolicy.RUNTIME)
        @Target(ElementType.FIELD)
        @interface Nullable {}
    }

    static class Box<T> extends Player {
        @Sync T boxed;
    }

    static final class Hero extends Box<@Nullable @MaxSize(items = 7) List<Boolean>> {
        @Sync @Jakarta.Nullable
        Boolean declared;

        @Sync @Nullable
        Hero friend;

        @Sync @Nullable
        final Boolean fixed = null;

        @Sync @MaxSize(items = 2, bytes = 3) Map<String, @MaxSize(items = 4) List<@MaxSize(bytes = 5) byte[]>> nested;
        @Sync(as = ANGLE) @Range(min = 0, max = 360, decimals = 0) @Nullable
        Double course = -90.0;
    }

    static final class Sound extends Instance<Join, Hero> {
        @Override
        protected Hero onJoin(Arrival<Join> arrival) {
            return new Hero();
        }
    }

    private final Rig<Sound> rig = new Rig<>(Sound.class, new Sound(), builder -> builder);

    private FieldModel field(String name) {
        return rig.model.player().fields().stream()
                .filter(field -> field.name().equals(name))
                .findAny()
                .orElseThrow();
    }

    private static Codec nullable(Codec codec) {
        return new Codec.ListOf(codec, 1, Holds.NULLABLE);
    }

    @Test
    void anyAnnotationNamedNullableServesAndAReferenceNeedsNone() {
        assertThat(field("declared").codec()).isEqualTo(nullable(new Codec.Bool()));
        assertThat(field("boxed").codec()).isEqualTo(nullable(new Codec.ListOf(new Codec.Bool(), 7)));
        assertThat(field("friend").codec()).isEqualTo(new Codec.Ref());
    }

    @Test
    void theNearestCapHolds() {
        Codec.ListOf map = (Codec.ListOf) field("nested").codec();

        assertThat(map.maxItems()).isEqualTo(2);
        assertThat(map.key().codec()).isEqualTo(new Codec.Text(3));
        assertThat(map.value().codec()).isEqualTo(new Codec.ListOf(new Codec.Bytes(5), 4));
    }

    @Test
    void aFinalNullableValueIsSentOnceAndANullableAngleWraps() {
        Guest ada = rig.knock(Map.of());
        rig.step();

        assertThat(field("fixed").once()).isTrue();
        assertThat(ada.me()).containsEntry("fixed", List.of()).containsEntry("course", List.of(270.0));
    }

    record Stamp(
            @Sync(as = TICK) @Catalog(codec = Catalog.Codec.TICK_LO) long at) {}

    record Late(
            @Nullable Stamp stamp,

            @Sync(as = TICK) @Catalog(codec = Catalog.Codec.TICK_LO) @MaxSize(items = 2) List<Long> ticks) {}

    static final class Wrong extends Entity {
        @Sync(as = X) @Nullable
        Double x;

        @Sync(as = Y) double y;
        @Sync @Jakarta.Nullable
        int count;

        @Sync @MaxSize(items = 2) Map<Double, Integer> byReal;
        @Sync @MaxSize(items = 2) Map<@Nullable Integer, Integer> byNull;
        @Sync @MaxSize(items = 2) @Range(min = 0, max = 9) Map<Integer, Boolean> byDigit;
        @Sync @MaxSize(items = 2) @Range(min = 0, max = 9) List<@Range(min = 0, max = 5) Integer> twice;
        @Sync @MaxSize(items = 2) Map<String, Integer> byText;
        @Sync Map<Integer, Integer> endless;
        @Sync HashMap<Integer, Integer> hashed;
        @Sync Optional<Integer> optional;
    }

    @Test
    void eachMisuseIsAFaultWithItsFix() {
        Map<String, String> fixes = Map.ofEntries(
                Map.entry("Wrong.x", "a position can't be @Nullable"),
                Map.entry("Wrong.count", "Declare it as Integer"),
                Map.entry("Wrong.byReal", "Use String, Integer, an enum or an entity"),
                Map.entry("Wrong.byNull", "keys that are @Nullable"),
                Map.entry("Wrong.byDigit", "Map<@Range(…) Integer, …>"),
                Map.entry("Wrong.twice", "a @Range that reaches no int"),
                Map.entry("Wrong.byText", "Give @MaxSize(bytes = N)"),
                Map.entry("Wrong.endless", "Give @MaxSize(items = N)"),
                Map.entry("Wrong.hashed", "Declare it as a Map<K, V>"),
                Map.entry("Wrong.optional", "Use a @Nullable value"),
                Map.entry("Late.stamp", "Remove that codec"),
                Map.entry("Late.ticks", "Remove that codec"));

        List<String> lines = catchThrowable(() -> Game.builder("wrong", Sound.class, Sound::new)
                        .entities(Wrong.class)
                        .events(Late.class)
                        .build())
                .getMessage()
                .lines()
                .skip(1)
                .toList();

        assertThat(lines).hasSameSizeAs(fixes.keySet());
        fixes.forEach((place, fix) ->
                assertThat(lines).anyMatch(line -> line.startsWith("  - " + place + " ") && line.contains(fix), place));
    }
}
