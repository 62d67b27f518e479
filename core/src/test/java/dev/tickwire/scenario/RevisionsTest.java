package dev.tickwire.scenario;

import static dev.tickwire.Sync.Audience.TRUSTED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tickwire.Arrival;
import dev.tickwire.Entity;
import dev.tickwire.Game;
import dev.tickwire.Instance;
import dev.tickwire.Player;
import dev.tickwire.Sync;
import dev.tickwire.View;
import dev.tickwire.internal.wire.packed.PackedMirror;
import dev.tickwire.internal.wire.packed.Revision;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Revision 2 carries exactly the values of revision 1. */
class RevisionsTest {
    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2, 3, 4, 5})
    void viewersOfBothHoldTheSameAfterEveryUpdateWhateverIsSkipped(int seed) {
        UnaryOperator<Game.Builder<?>> settings = game -> {
            game.view(seed % 2 == 0 ? View.radius(350) : View.everything()).tickRate(seed % 3 == 0 ? 50 : 20);
            return seed < 4 ? game : game.band(100, 7).band(250, 3);
        };
        Rig<Zoo> first = Zoo.rig(seed, settings);
        Rig<Zoo> second = Zoo.rig(seed, settings);
        first.revision = Revision.ONE;
        List<Guest> ones = new ArrayList<>();
        List<Guest> twos = new ArrayList<>();
        SplittableRandom random = new SplittableRandom(seed);

        for (int tick = 0; tick < 800; tick++) {
            if (tick % 150 == 0 && ones.size() < 3) {
                ones.add(first.knock("k"));
                twos.add(second.knock("k"));
            }
            for (int i = 1; i < ones.size(); i++)
                ones.get(i).ready = twos.get(i).ready = random.nextInt(i == 1 ? 12 : 3) > 0;
            first.step();
            second.step();
            for (int i = 0; i < ones.size(); i++) {
                assertThat(stateOf(twos.get(i)))
                        .as("viewer %d on tick %d", i, tick)
                        .isEqualTo(stateOf(ones.get(i)));
            }
        }
        assertThat(twos.get(2).all("Pet")).isNotEmpty();
        assertThat(twos.get(2).heard("Roar")).isNotEmpty().isEqualTo(ones.get(2).heard("Roar"));
    }

    @Test
    void bothShareAnInstanceAndASeatMovesFromOneToTheOther() {
        Rig<Yard> rig = Rig.yard();
        rig.revision = Revision.ONE;
        Guest ada = rig.enter("join.Ada.C.0");
        rig.enter("join.Bob.C.0");
        rig.game.whenTicked = () -> rig.game.kid("Ada").x += 2.5;
        rig.step(5);

        rig.revision = Revision.TWO;
        Guest bob = rig.enter("claim.Bob.D.0");
        rig.step(4);

        assertThat(bob.each("player", "x")).containsExactly(0.0, 25.0);
        assertThat(ada.each("player", "x")).containsExactly(25.0, 0.0);
    }

    @Test
    void anObjectThatComesOutOfHidingTellsNothingOfHowItHadBeenMoving() {
        assertThat(streamAfterDigging(-30, 7)).isEqualTo(streamAfterDigging(11, 3000));
    }

    static final class Card extends Entity {
        @Sync(to = TRUSTED) int face = 1;
        @Sync(to = TRUSTED) int pencilled;

        boolean isUp;

        @Override
        protected boolean trusts(Player viewer) {
            return isUp;
        }
    }

    static final class Reader extends Player {}

    static final class Desk extends Instance<Zoo.Join, Reader> {
        @Override
        protected Reader onJoin(Arrival<Zoo.Join> arrival) {
            return new Reader();
        }
    }

    @Test
    void aSecretThatChangesInAStillWorldDoesNotChangeTheKindOfALaterEntry() {
        assertThat(streamAfterPencilling(5)).isEqualTo(streamAfterPencilling(0));
    }

    private static List<String> streamAfterPencilling(int secret) {
        Rig<Desk> rig = new Rig<>(Desk.class, new Desk(), game -> game.entities(Card.class));
        Guest ada = rig.join("Ada");
        Card shown = rig.game.spawn(new Card());
        Card hidden = rig.game.spawn(new Card());
        for (int tick = 0; tick < 10; tick++) {
            shown.isUp = tick < 3 || tick > 7;
            if (tick == 6) hidden.pencilled = secret;
            rig.step();
        }
        assertThat(ada.each("Card", "face")).containsExactly(1, 0);
        return ada.updates.stream().map(HexFormat.of()::formatHex).toList();
    }

    /** A mole ends up in one place at one speed, and a pet at one hunger, whatever they did in secret. */
    private static List<String> streamAfterDigging(int secretSpeed, int secretHunger) {
        Rig<Zoo> rig = Zoo.rig(0, game -> game);
        rig.game.isOpen = false;
        Guest ada = rig.join("Ada");
        Zoo.Mole mole = rig.game.spawn(new Zoo.Mole());
        Zoo.Pet pet = rig.game.spawn(new Zoo.Pet());
        for (int tick = -5; tick < 5; tick++) {
            mole.awake = tick >= 0;
            mole.x = 500 + tick * (tick < 0 ? secretSpeed : 4);
            pet.team = tick < 0 ? 1 : 0;
            pet.hunger = tick < 0 ? secretHunger - tick : 100 + tick;
            rig.step();
        }
        assertThat(ada.each("Mole", "x")).containsExactly(516.0);
        assertThat(ada.each("Pet", "hunger")).containsExactly(104);
        return ada.updates.stream().map(HexFormat.of()::formatHex).toList();
    }

    private static List<Object> stateOf(Guest guest) {
        guest.all("player");
        return List.of(
                guest.mirror.tick(),
                guest.mirror.objects().stream().map(PackedMirror.Held::values).toList());
    }
}
