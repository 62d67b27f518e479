package dev.tickwire.scenario;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.tickwire.Arrival;
import dev.tickwire.Catalog;
import dev.tickwire.Command;
import dev.tickwire.Identity;
import dev.tickwire.Instance;
import dev.tickwire.MaxSize;
import dev.tickwire.Range;
import dev.tickwire.Refusal;
import dev.tickwire.internal.replication.Wishes;
import dev.tickwire.internal.wire.ProtocolException;
import dev.tickwire.internal.wire.catalog.Tick;
import dev.tickwire.math.Vec2;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Which commands reach the game, and what their senders are told. */
class GateTest {
    record Note(@Range(min = 1, max = 9) int pitch, Mood mood) {}

    record Tune(
            @Range(min = -1, max = 1, decimals = 2) double tempo,

            @Catalog(codec = Catalog.Codec.F16) @Range(min = 0, max = 99.99, decimals = 2) double volume,

            float echo,
            @MaxSize(items = 2) List<Note> notes,

            @MaxSize(items = 2) @Range(min = -5, max = 5, decimals = 1) List<Vec2> path) {}

    record Point(@Range(min = 0, max = 100) int at) {}

    enum Mood {
        GLAD,
        SAD,
        CROSS
    }

    static final class Hall extends Instance<Yard.Join, Yard.Kid> {
        final List<Object> heard = new ArrayList<>();

        @Override
        protected Yard.Kid onJoin(Arrival<Yard.Join> arrival) {
            heard.add(arrival.identity().id().orElse("nobody"));
            return new Yard.Kid(arrival.fields().name());
        }

        @Command
        void play(Yard.Kid kid, Tune tune) {
            heard.add(tune);
        }

        @Command(latest = true, perSecond = 3)
        void point(Yard.Kid kid, Point point) {
            heard.add(point.at());
        }

        @Command
        void clap(Yard.Kid kid) {
            heard.add("clap");
        }

        @Command(roles = {"host", "judge"})
        void hush(Yard.Kid kid) {
            heard.add("hush");
        }

        @Command
        void beg(Yard.Kid kid) {
            if (kid.sweets < 100) throw new Refusal(200, "not today");
        }
    }

    private final Rig<Hall> rig = new Rig<>(Hall.class, new Hall(), builder -> builder.entities(Yard.Ball.class));
    private final List<Object> heard = rig.game.heard;

    private static Map<String, Object> tune(String name, Object value) {
        Map<String, Object> values = new HashMap<>(Map.of(
                "tempo",
                1,
                "volume",
                99.99,
                "echo",
                0.5,
                "notes",
                new byte[] {1, 2 | 9 << 2},
                "path",
                List.of(List.of(-5, 0.3))));
        values.put(name, value);
        return values;
    }

    @Test
    void paramsArriveInTheGamesOwnTermsEvenAtTheirBounds() {
        CatalogGuest ada = rig.joinByCatalog("Ada");
        ada.command("play", tune("tempo", 1));
        rig.step();

        assertThat(heard)
                .containsExactly(
                        "nobody",
                        new Tune(1, 99.99, 0.5f, List.of(new Note(9, Mood.CROSS)), List.of(new Vec2(-5, 0.3))));
        assertThat(ada.mirror().self().lastSeq()).isEqualTo(1);
        assertThat(ada.refusals()).isEmpty();
    }

    @Test
    void aValueThatItsCodecCarriesButItsRangeDoesNotIsRefusedUnseen() {
        CatalogGuest ada = rig.joinByCatalog("Ada");
        ada.command("play", tune("tempo", 1.01));
        ada.command("play", tune("volume", 100.1));
        ada.command("play", tune("echo", Double.NaN));
        ada.command("play", tune("notes", new byte[] {1, 10 << 2}));
        ada.command("play", tune("path", List.of(List.of(0, -5.1))));
        rig.step();

        assertThat(heard).containsExactly("nobody");
        assertThat(ada.refusals()).extracting(Tick.Ack::reason).containsExactly(2, 2, 2, 2, 2);
        assertThat(ada.heard("Refused"))
                .extracting(values -> values.get("reason").toString().split(" ", 2)[0])
                .containsExactly("tempo", "volume", "echo", "notes", "path");
        assertThat(ada.heard("Refused").get(3))
                .isEqualTo(Map.of("command", 4L, "reason", "notes is 10, but must be from 1 to 9"));
    }

    @Test
    void aBlobThatIsNotItsListBreaksTheProtocolWhateverElseIsWrong() {
        CatalogGuest ada = rig.joinByCatalog("Ada");
        for (byte[] notes : new byte[][] {{1}, {1, 4, 4}, {3, 4, 4, 4}, {1, 3 | 1 << 2}}) {
            Map<String, Object> values = tune("notes", notes);
            values.put("echo", Double.NaN);
            assertThatThrownBy(() -> ada.command("play", values)).isInstanceOfSatisfying(ProtocolException.class, e -> {
                assertThat(e.code()).isEqualTo(1007);
                assertThat(e.reason()).startsWith("COMMANDS: play: notes: ");
            });
        }
    }

    @Test
    void referencesAndTicksAreTheSessionsOwn() {
        Rig<Yard> yard = Rig.yard();
        yard.join("Bob");
        Yard.Ball ball = yard.game.spawn(new Yard.Ball(1, 1));
        yard.step(9);
        CatalogGuest ada = yard.joinByCatalog("Ada");

        ada.command("aim", Map.of("ball", ada.all("Ball").get(0).netId(), "seenAt", 4));
        yard.step();
        assertThat(yard.game.lastAim).isEqualTo(new Yard.Aim(ball, 4));

        for (long netId : new long[] {0, ada.me().netId(), 500, 0xffff_ffffL}) {
            ada.command("aim", Map.of("ball", netId, "seenAt", 0xffff_ffffL));
            yard.step();
            assertThat(yard.game.lastAim).isEqualTo(new Yard.Aim(null, -1));
        }
    }

    @Test
    void ofALatestCommandOnlyTheNewestThatPassesRunsInItsOwnTurnOnEitherWire() {
        CatalogGuest ada = rig.joinByCatalog("Ada");
        Guest bob = rig.join("Bob");
        heard.clear();
        for (int at = 1; at <= 4; at++) {
            ada.command("point", Map.of("at", at));
            if (at != 2) ada.command("clap");
        }
        bob.command("point", Map.of("at", 50));
        bob.command("point", Map.of("at", 60));
        rig.step();

        assertThat(heard).containsExactly("clap", 3, "clap", "clap", 60);
        assertThat(ada.refusals()).containsExactly(new Tick.Ack(6, 1));
        assertThat(bob.mirror.ack()).isEqualTo(2);
        assertThat(bob.heard("Refused")).isEmpty();
    }

    @Test
    void aLatestCommandThatIsOutOfRangeStillReplacesTheOneBeforeIt() {
        CatalogGuest ada = rig.joinByCatalog("Ada");
        ada.command("point", Map.of("at", 1));
        ada.command("point", Map.of("at", 101));
        rig.step();

        assertThat(heard).containsExactly("nobody");
        assertThat(ada.refusals()).containsExactly(new Tick.Ack(2, 2));
    }

    @Test
    void theCatalogGivesEachCommandTheRateThatItIsHeldTo() {
        assertThat(rig.catalog.catalog().commands())
                .extracting(
                        type -> type.name(),
                        type -> type.rate().perSec(),
                        type -> type.rate().burst())
                .contains(tuple("point", 3, 3), tuple("clap", 80, 255));
    }

    @Test
    void eachRefusalHasItsReasonAndCountsInLastSeq() {
        CatalogGuest ada = rig.joinByCatalog("Ada", Identity.of("ada").withRoles("judge"), Wishes.NONE);
        CatalogGuest eve = rig.joinByCatalog("Eve", Identity.of("eve").withRoles("guest"), Wishes.NONE);
        ada.command("hush");
        eve.command("hush");
        eve.command("beg");
        eve.connection.submit(List.of(eve.encode("hush", Map.of()).get(0).overBudget()));
        rig.step();

        assertThat(heard).containsExactly("ada", "eve", "hush");
        assertThat(eve.refusals()).containsExactly(new Tick.Ack(1, 4), new Tick.Ack(2, 200), new Tick.Ack(3, 1));
        assertThat(eve.mirror().self().lastSeq()).isEqualTo(3);
        assertThat(ada.refusals()).isEmpty();
    }

    @Test
    void lastSeqIsTheNewestAcrossTheWrapWhereverTheClientBegins() {
        CatalogGuest ada = rig.joinByCatalog("Ada");
        List<Integer> told = new ArrayList<>();
        for (int seq : new int[] {65_535, 0, 2, 1, 65_530, 3}) {
            ada.seq = seq - 1;
            ada.command("clap");
            rig.step();
            told.add(ada.mirror().self().lastSeq());
        }
        assertThat(told).containsExactly(65_535, 0, 2, 2, 2, 3);
        assertThat(heard).hasSize(1 + 6);
    }

    /** Sends so many forbidden commands at the start of each of some windows, and then one that is allowed. */
    private int closeCodeAfter(int windowTicks, int... refusals) {
        CatalogGuest eve = rig.joinByCatalog("Eve");
        for (int count : refusals) {
            for (int i = 0; i < count; i++) eve.command("hush");
            rig.step(windowTicks);
        }
        eve.command("clap");
        rig.step();
        return eve.closeCode;
    }

    @Test
    void threeAbusiveSecondsOnEndCloseWith1008() {
        Guest bob = rig.join("Bob");
        assertThat(closeCodeAfter(20, 65, 65, 65)).isEqualTo(1008);
        assertThat(closeCodeAfter(20, 65, 65)).isZero();
        assertThat(closeCodeAfter(20, 64, 64, 64, 64)).isZero();
        assertThat(closeCodeAfter(20, 65, 65, 1, 65, 65)).isZero();
        assertThat(closeCodeAfter(40, 65, 65, 65, 65)).isZero();
        assertThat(bob.closeCode).isZero();
    }

    @Test
    void aGamesOwnRefusalsAreNoAbuse() {
        CatalogGuest ada = rig.joinByCatalog("Ada");
        for (int tick = 0; tick < 100; tick++) {
            for (int i = 0; i < 4; i++) ada.command("beg");
            rig.step();
        }
        assertThat(ada.refusals()).hasSize(400);
        assertThat(ada.closeCode).isZero();
    }

    @Test
    void aFloodThatOutrunsTheTicksIsDroppedAndCounted() {
        CatalogGuest eve = rig.joinByCatalog("Eve", Identity.anonymous(), new Wishes(false, true, false));
        for (int i = 0; i < 5000; i++) eve.command("clap");
        rig.step(19);

        assertThat(heard).hasSize(1 + 255);
        assertThat(eve.refusals()).hasSize(4096 - 255);
        assertThat(eve.heard("Refused")).hasSize(255);
        assertThat(eve.mirror().metrics()).containsEntry("typhon.session.droppedCommands", List.of(5000.0 - 4096));
    }
}
