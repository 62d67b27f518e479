package dev.tickwire.acceptance.crosslanguage;

import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;

import dev.tickwire.acceptance.HashedSchema;
import dev.tickwire.acceptance.Plain;
import dev.tickwire.acceptance.Plain.Thing;
import dev.tickwire.acceptance.crosslanguage.NodeClients.Reply;
import dev.tickwire.acceptance.crosslanguage.Type.Axis;
import dev.tickwire.acceptance.crosslanguage.Type.Int;
import dev.tickwire.acceptance.crosslanguage.Type.Member;
import dev.tickwire.acceptance.crosslanguage.Type.Struct;
import dev.tickwire.internal.wire.packed.Revision;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The TypeScript client on the packed wire, with the Java client as its twin. */
final class Revision2Client extends PackedClient {
    Revision2Client(Match match, Record join) {
        super(match, join, Revision.TWO);
        requireSameBytes(ask(
                "connect",
                Map.of("schema", HashedSchema.json(match.schema), "events", eventTypes(), "join", joinFields)));
        java.sent.clear();
    }

    @Override
    void transmit(List<Map<String, Object>> commands) {
        requireSameBytes(ask("send", Map.of("commands", commands)));
        forward();
    }

    @Override
    void receive(byte[] message) {
        deliver(message);
    }

    @Override
    void checkFiller(byte[] update) {
        fail("Revision 2 has no fillers, but a tick sent two updates");
    }

    @Override
    List<Thing> checkUpdate(byte[] update) {
        Reply reply = deliver(update);
        List<Thing> missing = checkPage(reply);
        checkAgainstJava(reply);
        assertThat(mirror.events()).as("the events on the wire").isEqualTo(eventsOf(reply));
        return missing;
    }

    /** A page sees objects by type, so netId order is compared within each type. */
    private void checkAgainstJava(Reply reply) {
        checkJavasNews(reply);
        assertThat(java.things().stream().collect(groupingBy(Thing::type)))
                .as("Java's objects, against TypeScript's")
                .isEqualTo(reply.latest().things().stream()
                        .map(this::withWholeAxes)
                        .collect(groupingBy(Thing::type)));
    }

    /** A formula puts an int between two values. A page can draw it there, but Java has an int to give. */
    private Thing withWholeAxes(Thing thing) {
        Struct type = match.blueprint.objectType(thing.type());
        if (!type.hasFormula()) return thing;
        Map<Object, Object> fields = new HashMap<>((Map<?, ?>) thing.fields());
        for (Member member : type.members()) {
            if (member.type() instanceof Axis axis && axis.number() instanceof Int)
                fields.put(member.name(), (double) Math.round((Double) fields.get(member.name())));
        }
        return new Thing(thing.type(), fields);
    }

    private Reply deliver(byte[] message) {
        java.receive(message);
        Reply reply = ask("receive", Map.of("message", Plain.of(message)));
        requireSameBytes(reply);
        forward();
        return reply;
    }

    private void requireSameBytes(Reply reply) {
        assertThat(Plain.of(java.sent))
                .as("Java's messages, against TypeScript's")
                .isEqualTo(reply.sent());
    }
}
