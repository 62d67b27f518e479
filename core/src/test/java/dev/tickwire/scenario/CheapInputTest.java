package dev.tickwire.scenario;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tickwire.Arrival;
import dev.tickwire.Command;
import dev.tickwire.Game;
import dev.tickwire.Instance;
import dev.tickwire.MaxSize;
import dev.tickwire.Range;
import dev.tickwire.internal.wire.ProtocolException;
import dev.tickwire.internal.wire.catalog.Message;
import dev.tickwire.internal.wire.catalog.MessageReader;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

/** What would take a client few bytes to send, and the server much memory to read. */
class CheapInputTest {
    record Upload(@MaxSize(bytes = 1_000_000) String text) {}

    static class Depot extends Instance<Yard.Join, Yard.Kid> {
        @Override
        protected Yard.Kid onJoin(Arrival<Yard.Join> arrival) {
            return new Yard.Kid("");
        }

        @Command
        void upload(Yard.Kid kid, Upload upload) {}
    }

    record Mark(@Range(min = 7, max = 7) int seven) {}

    record Marks(@MaxSize(items = 1_000_000) List<List<Mark>> marks) {}

    static final class Ledger extends Depot {
        @Command
        void mark(Yard.Kid kid, Marks marks) {}
    }

    @Test
    void aMessageHoldsOnlySoManyCommandsHoweverLargeItMayBe() {
        var catalog =
                new Rig<>(Depot.class, new Depot(), builder -> builder.entities(Yard.Ball.class)).catalog.catalog();
        Message.Command empty = new Message.Command(catalog.commands().get(0), 1, Map.of("text", ""));
        Function<Integer, Message> read = count ->
                MessageReader.fromClient(catalog, new Message.Commands(0, Collections.nCopies(count, empty)).toBytes());

        assertThat(((Message.Commands) read.apply(4096)).commands()).hasSize(4096);
        assertThatThrownBy(() -> read.apply(4097))
                .isInstanceOfSatisfying(
                        ProtocolException.class, e -> assertThat(e.code()).isEqualTo(1009));
    }

    @Test
    void aLongListOfItemsThatTakeNoBitsIsAFaultInTheDefinition() {
        assertThatIllegalArgumentException()
                .isThrownBy(Game.builder("ledger", Ledger.class, Ledger::new).entities(Yard.Ball.class)::build)
                .withMessageContainingAll("has a fault", "Marks.marks is a list of items that can have only one value");
    }
}
