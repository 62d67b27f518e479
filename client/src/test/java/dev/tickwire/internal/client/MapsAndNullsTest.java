package dev.tickwire.internal.client;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;

import dev.tickwire.internal.wire.BitReader;
import dev.tickwire.internal.wire.BitWriter;
import dev.tickwire.internal.wire.Codec;
import dev.tickwire.internal.wire.Field;
import dev.tickwire.internal.wire.Holds;
import dev.tickwire.internal.wire.packed.ValueReader;
import dev.tickwire.internal.wire.packed.ValueWriter;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class MapsAndNullsTest {
    private static final Codec TIME = new Codec.ListOf(new Codec.Tick(), 1, Holds.NULLABLE);
    private static final Codec ENTRY =
            new Codec.RecordOf(List.of(new Field("key", new Codec.Text(4)), new Field("value", TIME)));
    private static final List<Field> FIELDS = List.of(
            new Field("ends", TIME),
            new Field("laps", new Codec.ListOf(TIME, 2)),
            new Field("starts", new Codec.ListOf(ENTRY, 2, Holds.MAP)));

    private static Map<String, Object> carried(Map<String, ?> given) {
        BitWriter out = new BitWriter();
        ValueWriter.writeFields(out, FIELDS, given, "race");
        return ValueReader.CLIENT.readFields(new BitReader(out.toBytes()), FIELDS);
    }

    private static Map<String, Object> race() {
        Map<String, Integer> starts = new LinkedHashMap<>();
        starts.put("bo", null);
        starts.put("ada", 0);
        return carried(Map.of("laps", Arrays.asList(null, 7), "starts", starts));
    }

    @Test
    void gettersGiveMapsAndNulls() {
        Values race = new Values("race", race());

        assertThat(List.of(race.isNull("ends"), race.isNull("laps"))).containsExactly(true, false);
        assertThat(race.getList("laps", Integer.class)).containsExactly(null, 7);
        assertThat(race.getMap("starts", String.class, Integer.class))
                .containsExactly(entry("bo", null), entry("ada", 0));
        assertThat(race).hasToString("{ends=null, laps=[null, 7], starts={bo=null, ada=0}}");
    }

    @Test
    void aWrongGetterOrParamSaysWhatIsThere() {
        Values race = new Values("race", race());

        assertThatThrownBy(() -> race.getInt("ends")).hasMessage("race.ends is null. Ask isNull first.");
        assertThatThrownBy(() -> race.getRecord("starts")).hasMessage("race.starts is of type Map, not Fields.");
        assertThatThrownBy(() -> race.getMap("starts", Integer.class, Integer.class))
                .hasMessage("race.starts[].key is of type String, not Integer.");
        assertThatThrownBy(() -> carried(Map.of("laps", List.of(), "starts", List.of())))
                .hasMessage("race.starts is [], but must be a Map.");
        assertThatThrownBy(() -> carried(Map.of("ends", "soon")))
                .hasMessage("race.ends is soon, but must be a Number.");
    }

    @Test
    void ticksWithinThemMoveToANewLinksClockAndCanBeSentAgain() {
        assertThat(new Values("race", carried(Ticks.shift(FIELDS, race(), 100))))
                .hasToString("{ends=null, laps=[null, 107], starts={bo=null, ada=100}}");
    }
}
