package dev.tickwire.scenario;

import static dev.tickwire.Sync.Audience.OWNER;
import static dev.tickwire.Sync.Role.ANGLE;
import static dev.tickwire.Sync.Role.TICK;
import static dev.tickwire.Sync.Role.X;
import static dev.tickwire.Sync.Role.Y;
import static dev.tickwire.Sync.Role.Z;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.tickwire.Arrival;
import dev.tickwire.Command;
import dev.tickwire.Entity;
import dev.tickwire.Game;
import dev.tickwire.Instance;
import dev.tickwire.MaxSize;
import dev.tickwire.Player;
import dev.tickwire.Range;
import dev.tickwire.Sync;
import dev.tickwire.View;
import dev.tickwire.internal.Bridge;
import dev.tickwire.internal.wire.Field;
import dev.tickwire.internal.wire.Schema;
import dev.tickwire.math.Vec3;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

@SuppressWarnings("unused") // Tickwire reads these members, by reflection.
class DefinitionTest {
    record Tree(@MaxSize(items = 2) List<Tree> branches) {}

    record Hello(String name, @Sync(as = TICK) long when) {}

    record Point(int x, int y) {}

    static final class Slot {}

    static final class Stray extends Entity {}

    static final class Hero extends Player {
        @Sync(as = X, to = OWNER) double x;
        @Sync(as = Y) double y;
        @Sync long gold;
        @Sync @Range(min = 0, max = 1) double luck;
        @Sync @Range(min = 9, max = 1) int level;
        @Sync @Range(min = 0, max = 1e9, decimals = 3) double wealth;
        @Sync Stray pet;

        @Range(min = 0, max = 1) int forgotten;

        @Command
        void misplaced(Hero hero) {}
    }

    static final class Rock extends Entity {
        @Sync(as = X) double x;
        @Sync(to = OWNER) int ore;
        @Sync(as = ANGLE) double spin;
        @Sync static int count;
        @Sync Set<String> tags;
        @Sync List<Integer> veins;
        @Sync Tree moss;
        @Sync @MaxSize(bytes = 4) int size;
        @Sync(as = Z) Vec3 place;
        @Sync Slot slot;
        @Sync @MaxSize(items = 2) @Range(min = 0, max = 9) List<Point> outline;
    }

    static final class Broken extends Instance<Hello, Hero> {
        @Override
        protected Hero onJoin(Arrival<Hello> arrival) {
            return new Hero();
        }

        @Command
        void loose(Hero hero, int amount) {}

        @Command(perSecond = 0)
        void never(Hero hero) {}
    }

    record Refused(int why) {}

    @Test
    void everyFaultIsListedAtOnceWithItsPlaceAndItsFix() {
        Game.Builder<?> builder = Game.builder("no/good", Broken.class, Broken::new)
                .entities(Rock.class)
                .events(Refused.class)
                .tickRate(10)
                .sendRate(30)
                .seats(0);
        Map<String, String> fixes = Map.ofEntries(
                Map.entry("The name", "letters, digits"),
                Map.entry("sendRate", "Give 1 to 10"),
                Map.entry("seats", "Give 1 or more"),
                Map.entry("Hello.name", "Give @MaxSize(bytes = N)"),
                Map.entry("Hello.when", "Send it in a command"),
                Map.entry("Hero.x", "Remove `to` or `as`"),
                Map.entry("Hero.gold", "Use an int"),
                Map.entry("Hero.luck", "Add decimals"),
                Map.entry("Hero.level", "min 9 is above max 1"),
                Map.entry("Hero.wealth", "more than 32 bits"),
                Map.entry("Hero.pet", "Add entities(Stray.class)"),
                Map.entry("Hero.forgotten", "Add @Sync"),
                Map.entry("Hero.misplaced", "Move it to Broken"),
                Map.entry("Rock.x", "@Sync(as = Y)"),
                Map.entry("Rock.ore", "Move it to the player's class"),
                Map.entry("Rock.spin", "a @Range of one turn"),
                Map.entry("Rock.count", "Remove `static`"),
                Map.entry("Rock.tags", "or a List<> or Map<> of those"),
                Map.entry("Rock.veins", "Give @MaxSize(items = N)"),
                Map.entry("Rock.size", "Remove it"),
                Map.entry("Rock.place", "Give each axis a number of its own"),
                Map.entry("Rock.slot", "Make Slot a record"),
                Map.entry("Rock.outline", "Move it to the record's components"),
                Map.entry("Tree.branches", "Use a flat list"),
                Map.entry("Broken.loose", "void loose(Hero player, SomeRecord params)"),
                Map.entry("Broken.never", "Give more than 0"),
                Map.entry(Refused.class.getName(), "Rename it"));

        List<String> lines = catchThrowable(builder::build).getMessage().lines().toList();

        assertThat(lines).hasSize(1 + fixes.size()).startsWith("The game \"no/good\" has 27 faults:");
        fixes.forEach((place, fix) -> assertThat(lines)
                .filteredOn(line -> line.startsWith("  - " + place + " "))
                .singleElement()
                .asString()
                .contains(fix));
    }

    @Test
    void aRadiusNeedsAPlayerWithAPosition() {
        Game.Builder<?> builder = Game.builder("shelf", StateTest.Shelf.class, StateTest.Shelf::new)
                .view(View.radius(5));

        assertThatThrownBy(builder::build).hasMessageContaining("Reader has no position");
    }

    @Test
    void theSchemaIsSortedByNameWhateverTheOrderOfDeclarations() {
        Schema one = schema(Game.builder("yard", Yard.class, Yard::new).entities(Yard.Sign.class, Yard.Ball.class));
        Schema other = schema(Game.builder("yard", Yard.class, Yard::new).entities(Yard.Ball.class, Yard.Sign.class));

        assertThat(one).isEqualTo(other);
        assertThat(one.entities())
                .extracting(Schema.EntityType::name)
                .containsExactly("Ball", "EventsLost", "Refused", "RoundTrip", "SeatResumed", "Sign");
        assertThat(one.player()).extracting(Field::name).containsExactly("epoch", "favourite", "name", "x", "y");
        assertThat(one.commands()).extracting(Schema.CommandType::name).isSorted();
    }

    abstract static class Lobby<P extends Player> extends Instance<Yard.Join, P> {
        @Sync private int readyCount;

        @Command
        void ready(P player) {
            readyCount++;
        }
    }

    static final class Derived extends Lobby<StateTest.Shelf.Reader> {
        @Override
        protected StateTest.Shelf.Reader onJoin(Arrival<Yard.Join> arrival) {
            return new StateTest.Shelf.Reader();
        }
    }

    @Test
    void stateAndCommandsAreInheritedFromAGenericBase() {
        Rig<Derived> rig = new Rig<>(Derived.class, new Derived(), builder -> builder);
        Guest ada = rig.knock("Ada");

        ada.command("ready");
        rig.step();

        assertThat(ada.instance()).containsEntry("readyCount", 1);
    }

    private static Schema schema(Game.Builder<?> builder) {
        Game game = builder.build();
        return Bridge.get().model(game).schema();
    }
}
