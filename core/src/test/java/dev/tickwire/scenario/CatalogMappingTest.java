package dev.tickwire.scenario;

import static dev.tickwire.Sync.Audience.OWNER;
import static dev.tickwire.Sync.Role.ANGLE;
import static dev.tickwire.Sync.Role.TICK;
import static dev.tickwire.Sync.Role.X;
import static dev.tickwire.Sync.Role.Y;
import static dev.tickwire.Sync.Role.Z;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import dev.tickwire.Arrival;
import dev.tickwire.Catalog;
import dev.tickwire.Command;
import dev.tickwire.Entity;
import dev.tickwire.Game;
import dev.tickwire.Instance;
import dev.tickwire.MaxSize;
import dev.tickwire.Player;
import dev.tickwire.Range;
import dev.tickwire.Stat;
import dev.tickwire.Sync;
import dev.tickwire.View;
import dev.tickwire.internal.Bridge;
import dev.tickwire.internal.catalog.CatalogFormat;
import dev.tickwire.internal.wire.catalog.Catalog.Archetype;
import dev.tickwire.internal.wire.catalog.CatalogField;
import dev.tickwire.internal.wire.catalog.CatalogMirror.Held;
import dev.tickwire.internal.wire.catalog.CatalogReader;
import dev.tickwire.internal.wire.catalog.CatalogWriter;
import dev.tickwire.internal.wire.catalog.Section;
import dev.tickwire.math.Quat;
import dev.tickwire.math.Vec2;
import dev.tickwire.math.Vec3;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class CatalogMappingTest {
    enum Suit {
        HEARTS,
        SPADES,
        CLUBS
    }

    record Card(Suit suit, @MaxSize(bytes = 8) String face, boolean isUp) {}

    record Deal(
            @MaxSize(items = 255) @Range(min = 0, max = 9) List<Integer> few,
            @MaxSize(items = 256) @Range(min = 0, max = 9) List<Integer> many,

            @Sync(as = TICK) @Catalog(codec = Catalog.Codec.TICK_LO) long at) {}

    static final class Table extends Instance<Yard.Join, Dealer> {
        @Sync @MaxSize(items = 2) List<List<Card>> piles = List.of(List.of(new Card(Suit.CLUBS, "é", true)), List.of());

        @Override
        protected Dealer onJoin(Arrival<Yard.Join> arrival) {
            return new Dealer();
        }
    }

    static final class Dealer extends Player {
        @Sync final Card badge = new Card(Suit.SPADES, "ace", true);
        @Sync final Dealer self = this;
        @Sync(to = OWNER) final boolean cheats = true;
        @Sync @Range(min = 3, max = 100) int bits = 3;
        @Sync @Range(min = 0, max = 255) int u8 = 999;
        @Sync @Range(min = -128, max = 127) int i8 = -128;
        @Sync @Range(min = 0, max = 65_535) int u16 = 65_535;
        @Sync @Range(min = -1, max = 128) int i16 = -1;
        @Sync @Range(min = 0, max = 1 << 24) int u32 = 1 << 24;
        @Sync int i32 = Integer.MIN_VALUE;
        @Sync @Range(min = 0, max = 999) @Catalog(codec = Catalog.Codec.VARU)
        int varu = 300;

        @Sync @Catalog(codec = Catalog.Codec.VARI)
        int vari = -300;

        @Sync float f32 = 0.25f;
        @Sync @Catalog(codec = Catalog.Codec.F16)
        double f16 = 1e9;

        @Sync @Range(min = -8, max = 8, decimals = 1) double quant = 8;
        @Sync @Range(min = 0, max = 1, decimals = 3) @Catalog(codec = Catalog.Codec.UNORM, bits = 8, group = "needles")
        double unorm = 0.2;

        @Sync @Range(min = -1, max = 1, decimals = 3) @Catalog(codec = Catalog.Codec.SNORM, group = "needles")
        double snorm = -1;

        @Sync(as = ANGLE) @Range(min = 0, max = 6.2832, decimals = 3) @Catalog(codec = Catalog.Codec.ANGLE, bits = 8)
        double angle = -Math.PI / 2;

        @Sync @Range(min = -4, max = 4, decimals = 0) Vec2 vec2 = new Vec2(-9, 3);
        @Sync @Range(min = -4, max = 4, decimals = 0) Vec3 vec3;
        @Sync @Range(min = 1, max = 4, decimals = 0) Vec2 pos2 = new Vec2(2, 4);
        @Sync @Range(min = 1, max = 4, decimals = 0) Vec3 pos3 = new Vec3(1, 2, 3);
        @Sync Quat quat3 = new Quat(0, 5, 0, 0);
        @Sync @MaxSize(bytes = 5) byte[] blob = {1, 2, 3, 4, 5, 6};
        @Sync @MaxSize(bytes = 3) @Catalog(codec = Catalog.Codec.BYTES)
        byte[] bytes = {7};
    }

    static final class Chip extends Entity {
        @Sync(as = X) @Range(min = 0, max = 100, decimals = 1) final double x = 100;
        @Sync(as = Y) @Range(min = -50, max = 50) final int y = -7;
    }

    private final Rig<Table> rig = new Rig<>(
            Table.class, new Table(), builder -> builder.entities(Chip.class).events(Deal.class));
    private final CatalogGuest ada = rig.joinByCatalog("Ada");

    private static List<String> namesIn(Section section) {
        return section.fields().stream().map(CatalogField::name).toList();
    }

    @Test
    void eachFieldGetsTheCodecThatItIsNamedForAndItsValueArrives() {
        Archetype dealer = ada.me().archetype();
        assertThat(dealer.groups().stream()
                        .flatMap(group -> group.section().fields().stream())
                        .filter(field -> !field.name().equals("self")))
                .hasSize(22)
                .allSatisfy(field -> assertThat(field.codec().tag()).isEqualTo(field.name()));

        Map<String, Object> values = ada.me().values();
        assertThat(Stream.of("bits", "u8", "i8", "u16", "i16", "u32", "i32", "varu", "vari", "self")
                        .map(values::get))
                .containsExactly(
                        3L,
                        255L,
                        -128L,
                        65_535L,
                        -1L,
                        1L << 24,
                        -(1L << 31),
                        300L,
                        -300L,
                        ada.me().netId());
        assertThat(Stream.of("f32", "f16", "quant", "unorm", "snorm", "angle")
                        .mapToDouble(name -> (double) values.get(name))
                        .toArray())
                .containsExactly(new double[] {0.25, 65_504, 8, 0.2, -1, -Math.PI / 2}, within(1e-12));
        assertThat(Stream.of("vec2", "vec3", "pos2", "pos3", "quat3", "blob", "bytes")
                        .map(values::get))
                .containsExactly(
                        List.of(-4.0, 3.0),
                        List.of(0.0, 0.0, 0.0),
                        List.of(2.0, 4.0),
                        List.of(1.0, 2.0, 3.0),
                        List.of(0.0, 1.0, 0.0, 0.0),
                        new byte[] {1, 2, 3, 4, 5},
                        new byte[] {7, 0, 0});
    }

    @Test
    void whatCannotChangeIsSentOnEnteringAndTheRestFillsEightGroups() {
        Archetype dealer = ada.me().archetype();
        assertThat(namesIn(dealer.enter())).containsExactly("badge.isUp", "badge.suit", "badge.face");
        assertThat(ada.me().values()).containsEntry("badge.suit", "SPADES").containsEntry("badge.face", "ace");
        assertThat(dealer.groups())
                .hasSize(8)
                .filteredOn(group -> group.name().equals("needles"))
                .singleElement()
                .satisfies(group -> assertThat(namesIn(group.section())).containsExactly("snorm", "unorm"));
        assertThat(ada.mirror().self().values()).isEqualTo(Map.of("cheats", true));

        rig.game.spawn(new Chip());
        rig.step();
        Held chip = ada.all("Chip").get(0);
        assertThat(chip.archetype().position().moves()).isFalse();
        assertThat(CatalogGuest.positionOf(chip, 0)).containsExactly(new double[] {100, -7}, within(1e-12));
    }

    @Test
    void aListIsTheProtocolsOwnWhereItMayBeAndOtherwiseADescribedBlob() {
        assertThat(ada.all("instance").get(0).values().get("piles"))
                .isEqualTo(new byte[] {2, 5, 1, 1 | 2 << 1, 2, (byte) 0xc3, (byte) 0xa9, 1, 0});
        assertThat(new String(rig.catalog.json(), UTF_8)).contains("""
                {"name":"many","codec":{"t":"blob","maxBytes":261},"tickwire":{"maxCount":256,"items":[\
                {"name":"item","codec":{"t":"bits","n":4},"tickwire":{"min":0,"max":9}}]}}""");

        rig.step(70_000);
        for (long at : new long[] {69_999, 3, Long.MAX_VALUE})
            rig.game.events().toAll(new Deal(List.of(1, 20), List.of(3, 4), at));
        rig.step();

        assertThat(ada.heard("Deal").get(0))
                .containsEntry("few", List.of(1L, 9L))
                .containsEntry("many", new byte[] {2, 3, 4});
        assertThat(ada.heard("Deal"))
                .extracting(deal -> deal.get("at"))
                .containsExactly(69_999L, 70_002L - 65_535, 70_002L);
    }

    @Test
    void vectorsAreRecordsOnThePackedWire() {
        assertThat(rig.join("Bob").me())
                .containsEntry("vec2", Map.of("x", -4.0, "y", 3.0))
                .containsEntry("pos3", Map.of("x", 1.0, "y", 2.0, "z", 3.0))
                .containsEntry("quat3", Map.of("x", 0.0, "y", 1.0, "z", 0.0, "w", 0.0));
    }

    @Test
    void theOrderOfDeclarationsMakesNoDifferenceAndHintsSurviveARereading() {
        Function<UnaryOperator<Game.Builder<?>>, byte[]> json = more -> new CatalogFormat(Bridge.get()
                        .model(more.apply(Game.builder("yard", Yard.class, Yard::new)
                                        .tickRate(60))
                                .build()))
                .json();
        byte[] one = json.apply(game -> game.entities(Yard.Ball.class, Yard.Sign.class, Chip.class)
                .events(Deal.class, Yard.Shout.class)
                .kinds("b", "a")
                .grid("fine", 100, Yard.Ball.class, Chip.class)
                .grid("coarse", 500, Yard.Kid.class));
        byte[] other = json.apply(game -> game.grid("coarse", 500, Yard.Kid.class)
                .grid("fine", 100, Chip.class, Yard.Ball.class)
                .kinds("a", "b")
                .events(Yard.Shout.class, Deal.class)
                .entities(Chip.class, Yard.Sign.class, Yard.Ball.class));

        assertThat(one).isEqualTo(other).isEqualTo(CatalogWriter.write(CatalogReader.read(one)));
        assertThat(new String(one, UTF_8))
                .contains("\"tick\":{\"periodUs\":16667,\"pingHz\":2,\"tickwire\":{\"sendHz\":20}}")
                .contains("\"tickwire\":{\"axes\":[{\"name\":\"x\"},{\"name\":\"y\",\"whole\":true}]}");
    }

    record Sealed(
            @Sync(as = TICK) @Catalog(codec = Catalog.Codec.TICK_LO) long at,

            @Catalog(group = "g") int n) {}

    record SubscribeRequest() {}

    static final class Botch extends Instance<Yard.Join, Dealer> {
        @Sync @Range(min = 0, max = 256) @Catalog(codec = Catalog.Codec.U8)
        int wide;

        @Sync @Catalog(codec = Catalog.Codec.UNORM)
        double unbounded;

        @Sync @Catalog(bits = 8)
        int unsized;

        @Sync @Catalog(maxSpeed = 3)
        int still;

        @Sync @Range(min = 1e9, max = 1e9 + 1, decimals = 6) double fine;
        @Sync Vec2 rangeless;
        @Sync Sealed old;

        @Catalog(group = "g")
        int unsent;

        @Stat
        String motto;

        @Override
        protected Dealer onJoin(Arrival<Yard.Join> arrival) {
            return new Dealer();
        }

        @Command
        @SuppressWarnings("IdentifierName")
        void ClientRegion(Dealer dealer) {}
    }

    static final class Flat extends Entity {
        @Sync(as = Z) double z;

        @Stat
        int hits;
    }

    @Test
    void everyFaultInTheTuningIsListedWithItsFix() {
        Game.Builder<?> botched = Game.builder("botch", Botch.class, Botch::new)
                .entities(Flat.class, Chip.class)
                .view(View.everything().orClientRegion(0))
                .kinds("")
                .events(SubscribeRequest.class)
                .grid("a", 0.1, Chip.class)
                .grid("a", 1, Dealer.class, Yard.Ball.class);

        assertThatIllegalArgumentException()
                .isThrownBy(botched::build)
                .withMessageContainingAll(
                        "has 20 faults",
                        "Botch.wide can't have the codec U8. Give that to an int with a @Range within 0 to 255.",
                        "Botch.unbounded can't have the codec UNORM",
                        "Botch.unsized can't have bits = 8",
                        "Botch.still has a tolerance or maxSpeed, which are for a whole position. Move them to its X.",
                        "Botch.fine has more digits",
                        "Botch.rangeless is a vector with no range",
                        "Botch.old holds a TICK_LO",
                        "Sealed.n names a group",
                        "Botch.unsent has a @Catalog but is not sent",
                        "Botch.motto can't be a @Stat",
                        "Botch.ClientRegion has a name that the catalog wire reserves",
                        "$SubscribeRequest has a name that the catalog wire reserves",
                        "Flat.z is only part of a position",
                        "Flat.hits is a @Stat of an entity",
                        "maxDiagonal is 0.0",
                        "The kind \"\" doesn't fit",
                        "has 1000000 cells",
                        "counts Dealer, which has no bounded position",
                        "counts Ball, which the game doesn't list",
                        "has the name, or the cells and types, of another");
    }
}
