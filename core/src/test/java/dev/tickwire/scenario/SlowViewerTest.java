package dev.tickwire.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tickwire.internal.wire.packed.Revision;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SlowViewerTest {
    private final Rig<Yard> rig = Rig.yard(builder -> builder.tickRate(60).sendRate(60));
    private final Yard yard = rig.game;

    @Test
    void oneUpdateTakesASkippedViewerToThePresent() {
        Guest ada = rig.join("Ada");
        Yard.Sign kept = yard.spawn(new Yard.Sign("old"));
        Yard.Sign replaced = yard.spawn(new Yard.Sign("doomed"));
        rig.step();
        ada.updates.clear();

        ada.ready = false;
        kept.text = "new";
        rig.step();
        yard.destroy(replaced);
        yard.spawn(new Yard.Ball(3, 4));
        Yard.Sign brief = yard.spawn(new Yard.Sign("never seen"));
        rig.step();
        yard.destroy(brief);
        ada.ready = true;
        rig.step();

        assertThat(ada.updates).hasSize(1);
        assertThat(ada.each("Sign", "text")).containsExactly("new");
        assertThat(ada.each("Ball", "x")).containsExactly(3.0);
    }

    @ParameterizedTest
    @CsvSource({"ONE, 255, 0", "ONE, 256, 1", "ONE, 510, 1", "ONE, 511, 2", "TWO, 511, 0"})
    void onRevision1ALongStallIsBridgedByEmptyUpdatesWithTheOldAck(
            Revision revision, int stallTicks, int emptyUpdates) {
        rig.revision = revision;
        Guest ada = rig.join("Ada");
        ada.command("count");
        yard.events().toAll(new Yard.Shout("held"));
        rig.step();
        ada.updates.clear();
        ada.ready = false;
        ada.command("count");
        rig.step(stallTicks - 1);

        ada.ready = true;
        rig.step();

        assertThat(ada.updates).hasSize(emptyUpdates + 1);
        assertThat(ada.updates.subList(0, emptyUpdates))
                .allSatisfy(update -> assertThat(update).containsExactly(255, 1, 0, 0));
        assertThat(ada.mirror.tick()).isEqualTo(1 + stallTicks);
        assertThat(ada.mirror.ack()).isEqualTo(2);
        assertThat(ada.all("Shout")).isEmpty();
    }

    @Test
    void tenSecondsWithNoRoomClosesThatViewerAlone() {
        Guest ada = rig.join("Ada");
        Guest bob = rig.join("Bob");
        ada.ready = false;

        rig.step(599);
        assertThat(ada.closeCode).isZero();
        rig.step();

        assertThat(ada.closeCode).isEqualTo(1013);
        assertThat(yard.log).endsWith("leave Ada DROPPED");
        assertThat(bob.each("player", "name")).containsExactly("Bob");
    }

    @Test
    void eventsWaitUpToALimitAndARefusalIsNeverAmongTheLost() {
        Guest ada = rig.join("Ada");
        ada.ready = false;
        for (int i = 0; i < 4100; i++) yard.events().toAll(new Yard.Shout("" + i));
        ada.command("trip");
        rig.step();

        ada.ready = true;
        rig.step(100);

        assertThat(ada.shouts())
                .isEqualTo(IntStream.range(0, 4096).mapToObj(i -> "" + i).toList());
        assertThat(ada.heard("EventsLost")).containsExactly(Map.of("count", 4));
        assertThat(ada.heard("Refused")).hasSize(1);
    }
}
