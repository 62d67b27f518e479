package dev.tickwire.acceptance.crosslanguage;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tickwire.acceptance.Plain.Thing;
import dev.tickwire.internal.wire.packed.Revision;
import java.util.List;
import java.util.Map;

/** The Java client on revision 1, which TypeScript does not speak. It is held to the oracle directly. */
final class Revision1Client extends PackedClient {
    Revision1Client(Match match, Record join) {
        super(match, join, Revision.ONE);
        java.sent.clear();
    }

    @Override
    void transmit(List<Map<String, Object>> commands) {
        forward();
    }

    @Override
    void receive(byte[] message) {
        java.receive(message);
        forward();
    }

    /** These empty updates carry the clock across a long gap. */
    @Override
    void checkFiller(byte[] update) {
        assertThat(update).as("an update before the tick's last").containsExactly(MAX_BYTE, mirror.ack(), 0, 0);
        mirror.apply(update);
        receive(update);
        assertThat(java.events).as("a filler's events").isEmpty();
        assertThat(java.outcomes).as("a filler's outcomes").isEmpty();
    }

    @Override
    List<Thing> checkUpdate(byte[] update) {
        receive(update);
        List<Thing> missing =
                checkReading("Java", java.session.latest().tick(), java.things(), java.events, java.outcomes);
        assertThat(mirror.events()).as("the events on the wire").isEqualTo(java.events);
        java.events.clear();
        java.outcomes.clear();
        return missing;
    }

    @Override
    void closePage() {}
}
