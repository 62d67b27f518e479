package dev.tickwire.acceptance.crosslanguage;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tickwire.acceptance.Plain.Thing;
import dev.tickwire.acceptance.crosslanguage.Oracle.Stop;
import dev.tickwire.acceptance.crosslanguage.PackedCoverage.Case;
import dev.tickwire.internal.client.PackedProtocol;
import dev.tickwire.internal.packed.PackedFormat;
import dev.tickwire.internal.wire.Schema;
import dev.tickwire.internal.wire.packed.PackedMessages;
import dev.tickwire.internal.wire.packed.Revision;
import java.util.List;
import java.util.stream.Stream;

/** A client on either revision of the packed wire. A bare mirror reads its updates too, for what no client shows. */
abstract sealed class PackedClient extends Client permits Revision1Client, Revision2Client {
    static final int MAX_BYTE = 255;

    /** An update that brings fewer objects than this, in these games, is far from full and must leave none out. */
    private static final int MANY_OBJECTS = 10_000;

    final JavaMirror mirror;
    final Object joinFields;

    private final PackedFormat format;
    private final PackedCoverage coverage;
    private boolean isWelcomed;

    PackedClient(Match match, Record join, Revision revision) {
        super(match, join);
        format = match.formats.get(revision);
        coverage = match.coverage.of(revision);
        mirror = new JavaMirror(match.schema, revision, coverage);
        joinFields = oracle(Stop.UNTOUCHED).value(match.blueprint.join(), join);
        java = new JavaPlayer(match, new PackedProtocol(match.schema, revision), eventTypes(), joinFields);
        connection = match.engine.join(link, format, format.messages().readHello(java.sent.get(0)));
    }

    /** Hands the client a message that holds no state. */
    abstract void receive(byte[] message);

    /** Hands the client an update that the mirror has read, checks its view, and returns the objects that it lacks. */
    abstract List<Thing> checkUpdate(byte[] update);

    /** Checks an update that is not the last of its tick. */
    abstract void checkFiller(byte[] update);

    /** This wire's refusals are numbered alike in both clients, so they can be compared too. */
    @Override
    final List<String> eventTypes() {
        return Stream.concat(super.eventTypes().stream(), Stream.of(Schema.REFUSED))
                .toList();
    }

    @Override
    final boolean checkMessages() {
        if (!isWelcomed) {
            receive(link.messages.remove());
            if (seatedTick > MAX_BYTE) coverage.saw(Case.LATE_JOINER);
        }
        isWelcomed = true;
        if (link.messages.isEmpty()) return false;
        while (link.messages.size() > 1) checkFiller(link.messages.remove());
        byte[] update = link.messages.remove();
        mirror.apply(update);
        List<Thing> missing = checkUpdate(update);
        if (mirror.appeared() < MANY_OBJECTS)
            assertThat(missing).as("objects that the client lacks").isEmpty();
        if (!missing.isEmpty()) coverage.saw(Case.VIEW_SPREAD_OVER_UPDATES);
        assertThat(mirror.ack()).as("the ack").isEqualTo(ledger.consumed() % 256);
        coverage.sawUpdate(ticksSinceUpdate(), !isPlaying());
        return true;
    }

    /** Hands the engine the commands that the Java client has written. */
    final void forward() {
        for (byte[] message : java.sent) {
            PackedMessages.Cmd cmd = format.messages().readCmd(message);
            connection.command(cmd.index(), cmd.params());
            ledger.reachedEngine();
        }
        java.sent.clear();
        if (ledger.isHoldingBack()) coverage.saw(Case.CLIENT_WAITS_255_AHEAD);
    }

    @Override
    final Oracle oracle(Stop stop) {
        return new Oracle(match.stage, seatedTick, stop, null);
    }
}
