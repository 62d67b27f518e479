package dev.tickwire.scenario;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import dev.tickwire.Arrival;
import dev.tickwire.Command;
import dev.tickwire.Entity;
import dev.tickwire.Instance;
import dev.tickwire.MaxSize;
import dev.tickwire.Player;
import dev.tickwire.Range;
import dev.tickwire.Sync;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class MapTest {
    record Join(@MaxSize(bytes = 8) String name) {}

    record Tally(@MaxSize(items = 4) Map<Pin, Integer> byPin) {}

    record Rename(@MaxSize(items = 4, bytes = 2) Map<String, @Nullable Integer> names) {}

    static final class Pin extends Entity {}

    static final class Voter extends Player {}

    static final class Board extends Instance<Join, Voter> {
        @Sync @MaxSize(items = 3, bytes = 2) @Range(min = 0, max = 9) Map<String, Integer> byName = new LinkedHashMap<>();
        @Sync @MaxSize(items = 9) Map<@Range(min = 1, max = 6) Integer, Integer> byFace = new HashMap<>();
        @Sync @MaxSize(items = 9) @Range(min = 0, max = 9) Map<Integer, Integer> byInt = new HashMap<>();
        @Sync @MaxSize(items = 20) final Map<Pin, Integer> byPin = new HashMap<>();

        final List<Record> heard = new ArrayList<>();

        @Override
        protected Voter onJoin(Arrival<Join> arrival) {
            return new Voter();
        }

        @Command
        void tally(Voter voter, Tally tally) {
            heard.add(tally);
        }

        @Command
        void rename(Voter voter, Rename rename) {
            heard.add(rename);
        }
    }

    private final Rig<Board> rig = new Rig<>(
            Board.class, new Board(), builder -> builder.entities(Pin.class).events(Tally.class));
    private final Board board = rig.game;
    private final Guest ada = rig.join("Ada");

    private List<String> sent(String field) {
        rig.step();
        return ((List<?>) ada.instance().get(field))
                .stream()
                        .map(item -> (Map<?, ?>) item)
                        .map(entry -> entry.get("key") + "=" + entry.get("value"))
                        .toList();
    }

    @Test
    void theSameContentInAnotherOrderIsNoChange() {
        board.byName.put("b", 1);
        board.byName.put("a", 2);
        assertThat(sent("byName")).containsExactly("a=2", "b=1");
        int updates = ada.updates.size();

        board.byName = new TreeMap<>(board.byName);
        rig.step();
        assertThat(ada.updates).hasSize(updates);

        board.byName.put("a", 3);
        assertThat(sent("byName")).containsExactly("a=3", "b=1");
    }

    @Test
    void theLowestKeysAreKeptAtTheCapAndCollisionsTakeNoRoom() {
        board.byName.put("z", 1);
        board.byName.put("abc", 2);
        board.byName.put("ab", 3);
        board.byName.put("a€", 4);
        board.byName.put(null, 5);
        board.byName.put("a\0", 60);

        assertThat(sent("byName")).containsExactly("a=4", "a\0=9", "ab=3");
    }

    @Test
    void ofKeysThatClampAlikeTheNearestIsKept() {
        board.byFace.putAll(Map.of(-5, 1, 1, 2, 0, 3, Integer.MAX_VALUE, 4, 7, 5));

        assertThat(sent("byFace")).containsExactly("1=2", "6=5");
    }

    @Test
    void aFieldsRangeBoundsTheValuesAndNotTheKeys() {
        board.byInt.putAll(Map.of(100, 100, -100, -100));

        assertThat(sent("byInt")).containsExactly("-100=0", "100=9");
    }

    @Test
    void entitiesGoByIdAndTheDestroyedAreLeftOut() {
        List<Pin> pins = Stream.generate(() -> board.spawn(new Pin())).limit(12).toList();
        pins.forEach(pin -> board.byPin.put(pin, 0));
        board.byPin.put(new Pin(), 0);
        board.destroy(pins.get(3));
        board.destroy(pins.get(7));

        List<String> sent = sent("byPin");

        assertThat(sent)
                .hasSize(10)
                .isEqualTo(ada.each("Pin", "id").stream()
                        .sorted()
                        .map(id -> id + "=0")
                        .toList());
    }

    @Test
    void aCatalogEventLeavesOutKeysThatNeverHadANetId() {
        CatalogGuest cat = rig.joinByCatalog("Cat");
        List<Pin> pins = Stream.generate(() -> board.spawn(new Pin())).limit(3).toList();
        board.events().toAll(new Tally(Map.of(pins.get(0), 1, pins.get(1), 2, pins.get(2), 3)));
        board.destroy(pins.get(0));
        board.destroy(pins.get(2));
        rig.step();

        assertThat((byte[]) cat.heard("Tally").get(0).get("byPin"))
                .containsExactly(1, (int) cat.all("Pin").get(0).netId(), 2, 0, 0, 0);
    }

    @Test
    void aClientsKeysThatNameNoEntityAreLeftOut() {
        Pin pin = board.spawn(new Pin());
        rig.step();

        ada.command("tally", Map.of("byPin", Map.of(ada.each("Pin", "id").get(0), 1, 0, 2, 999, 3)));
        rig.step();

        assertThat(board.heard).containsExactly(new Tally(Map.of(pin, 1)));
    }

    @Test
    void aRepeatedKeyIsRefusedEvenIfItsFirstValueIsNull() {
        Map<String, Integer> names = new LinkedHashMap<>();
        names.put("ab", null);
        ada.command("rename", Map.of("names", names));
        names.put("abc", 1);
        ada.command("rename", Map.of("names", names));
        rig.step();

        assertThat(board.heard).hasSize(1);
        assertThat(((Rename) board.heard.get(0)).names()).containsExactly(entry("ab", null));
        assertThat(ada.heard("Refused"))
                .singleElement()
                .extracting(event -> event.get("reason"))
                .asString()
                .startsWith("names has the same key twice");
    }
}
