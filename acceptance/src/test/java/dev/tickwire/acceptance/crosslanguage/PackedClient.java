package dev.tickwire.acceptance.crosslanguage;

import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tickwire.acceptance.HashedSchema;
import dev.tickwire.acceptance.Plain;
import dev.tickwire.acceptance.Plain.Thing;
import dev.tickwire.acceptance.crosslanguage.Coverage.Case;
import dev.tickwire.acceptance.crosslanguage.NodeClients.Reply;
import dev.tickwire.acceptance.crosslanguage.Oracle.Stop;
import dev.tickwire.acceptance.crosslanguage.Type.Axis;
import dev.tickwire.acceptance.crosslanguage.Type.Int;
import dev.tickwire.acceptance.crosslanguage.Type.Member;
import dev.tickwire.acceptance.crosslanguage.Type.Struct;
import dev.tickwire.internal.client.PackedProtocol;
import dev.tickwire.internal.wire.Schema;
import dev.tickwire.internal.wire.packed.PackedMessages;
import dev.tickwire.internal.wire.packed.Revision;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A client on the packed wire. A bare mirror reads its updates too, for what no client shows. */
final class PackedClient extends Client {
    private static final int MAX_DELTA = 255;

    /** An update that brings fewer objects than this, in these games, is far from full and must leave none out. */
    private static final int MANY_OBJECTS = 10_000;

    private final JavaMirror mirror;
    private boolean isWelcomed;

    PackedClient(Match match, Record join) {
        super(match, join);
        mirror = new JavaMirror(match.schema, match.coverage);
        Object fields = oracle(Stop.UNTOUCHED).value(match.blueprint.join(), join);
        Reply reply = ask(
                "connect", Map.of("schema", HashedSchema.json(match.schema), "events", eventTypes(), "join", fields));
        java = new JavaPlayer(match, new PackedProtocol(match.schema, Revision.ONE), eventTypes(), fields);
        requireSameBytes(reply);
        connection = match.engine.join(
                link,
                match.format,
                match.format.messages().readHello(reply.messages().get(0)));
    }

    /** This wire's refusals are numbered alike in both clients, so they can be compared too. */
    @Override
    List<String> eventTypes() {
        return Stream.concat(super.eventTypes().stream(), Stream.of(Schema.REFUSED))
                .toList();
    }

    @Override
    void transmit(List<Map<String, Object>> commands) {
        forward(ask("send", Map.of("commands", commands)));
        if (ledger.isHoldingBack()) match.coverage.saw(Case.CLIENT_WAITS_255_AHEAD);
    }

    @Override
    boolean checkMessages() {
        if (!isWelcomed) {
            receive(link.messages.remove());
            if (seatedTick > MAX_DELTA) match.coverage.saw(Case.LATE_JOINER);
        }
        isWelcomed = true;
        if (link.messages.isEmpty()) return false;
        while (link.messages.size() > 1) checkFiller(link.messages.remove());
        checkUpdate(link.messages.remove());
        match.coverage.sawGap(ticksSinceUpdate());
        return true;
    }

    /** Checks one of the empty updates that carry the clock across a long gap. */
    private void checkFiller(byte[] update) {
        assertThat(update).as("an update before the tick's last").containsExactly(MAX_DELTA, mirror.ack(), 0, 0);
        if (!isPlaying()) match.coverage.saw(Case.DELTA_WRAPS_BEFORE_FIRST_STATE);
        mirror.apply(update);
        Reply reply = receive(update);
        if (!isPlaying()) return;
        checkAgainstJava(reply);
        assertThat(reply.events()).as("a filler's events").isEmpty();
        assertThat(reply.outcomes()).as("a filler's outcomes").isEmpty();
    }

    private void checkUpdate(byte[] update) {
        mirror.apply(update);
        Reply reply = receive(update);
        List<Thing> missing = checkPage(reply);
        if (mirror.appeared() < MANY_OBJECTS)
            assertThat(missing).as("objects that TypeScript lacks").isEmpty();
        if (!missing.isEmpty()) match.coverage.saw(Case.VIEW_SPREAD_OVER_UPDATES);

        checkAgainstJava(reply);
        assertThat(mirror.events()).as("the events on the wire").isEqualTo(eventsOf(reply));
        assertThat(mirror.ack()).as("the ack").isEqualTo(ledger.consumed() % 256);
        match.coverage.sawUpdate();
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

    private Reply receive(byte[] message) {
        java.receive(message);
        Reply reply = ask("receive", Map.of("message", Plain.of(message)));
        forward(reply);
        return reply;
    }

    private void requireSameBytes(Reply reply) {
        assertThat(Plain.of(java.sent))
                .as("Java's messages, against TypeScript's")
                .isEqualTo(reply.sent());
        java.sent.clear();
    }

    private void forward(Reply reply) {
        requireSameBytes(reply);
        for (byte[] message : reply.messages()) {
            PackedMessages.Cmd cmd = match.format.messages().readCmd(message);
            connection.command(cmd.index(), cmd.params());
            ledger.reachedEngine();
        }
    }

    @Override
    Oracle oracle(Stop stop) {
        return new Oracle(match.stage, seatedTick, stop, null);
    }
}
