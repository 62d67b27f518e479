package dev.tickwire.acceptance.crosslanguage;

import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tickwire.acceptance.Plain;
import dev.tickwire.acceptance.Plain.Thing;
import dev.tickwire.acceptance.crosslanguage.Coverage.Case;
import dev.tickwire.acceptance.crosslanguage.NodeClients.Reply;
import dev.tickwire.acceptance.crosslanguage.Oracle.Stop;
import dev.tickwire.internal.wire.SchemaWriter;
import dev.tickwire.internal.wire.packed.PackedMessages;
import java.util.List;
import java.util.Map;

/** A client on the packed wire, whose updates Java's mirror reads too. */
final class PackedClient extends Client {
    private static final int MAX_DELTA = 255;

    /** An update that brings fewer objects than this, in these games, is far from full and must leave none out. */
    private static final int MANY_OBJECTS = 10_000;

    private final JavaMirror java;
    private boolean isWelcomed;

    PackedClient(Match match, Record join) {
        super(match, join);
        java = new JavaMirror(match.schema, match.coverage);
        Object fields = oracle(Stop.UNTOUCHED).value(match.blueprint.join(), join);
        Reply reply = ask("connect", Map.of("schema", SchemaWriter.toJson(match.schema), "join", fields));
        connection = match.engine.join(
                link,
                match.format,
                match.format.messages().readHello(reply.messages().get(0)));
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
        assertThat(update).as("an update before the tick's last").containsExactly(MAX_DELTA, java.ack(), 0, 0);
        if (!isPlaying()) match.coverage.saw(Case.DELTA_WRAPS_BEFORE_FIRST_STATE);
        java.apply(update);
        Reply reply = receive(update);
        if (!isPlaying()) return;
        checkAgainstJava(reply.latest().tick(), reply.latest().things());
        assertThat(reply.events()).as("a filler's events").isEmpty();
        assertThat(reply.outcomes()).as("a filler's outcomes").isEmpty();
    }

    private void checkUpdate(byte[] update) {
        java.apply(update);
        Reply reply = receive(update);
        List<Thing> missing = checkPage(reply);
        if (java.appeared() < MANY_OBJECTS)
            assertThat(missing).as("objects that TypeScript lacks").isEmpty();
        if (!missing.isEmpty()) match.coverage.saw(Case.VIEW_SPREAD_OVER_UPDATES);

        checkAgainstJava(reply.latest().tick(), reply.latest().things());
        assertThat(java.events()).as("Java's events").isEqualTo(eventsOf(reply));
        assertThat(java.ack()).as("Java's ack").isEqualTo(ledger.consumed() % 256);
        match.coverage.sawUpdate();
    }

    /** A page sees objects by type, so netId order is compared within each type. */
    private void checkAgainstJava(long tick, List<Thing> held) {
        assertThat(java.tick()).as("Java's clock").isEqualTo(tick);
        assertThat(java.objects().stream().collect(groupingBy(Thing::type)))
                .as("Java's objects, against TypeScript's")
                .isEqualTo(held.stream().collect(groupingBy(Thing::type)));
    }

    private Reply receive(byte[] message) {
        Reply reply = ask("receive", Map.of("message", Plain.of(message)));
        forward(reply);
        return reply;
    }

    private void forward(Reply reply) {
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
