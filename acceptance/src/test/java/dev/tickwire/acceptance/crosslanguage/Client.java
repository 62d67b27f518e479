package dev.tickwire.acceptance.crosslanguage;

import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tickwire.Departure;
import dev.tickwire.Player;
import dev.tickwire.acceptance.crosslanguage.CommandLedger.Sent;
import dev.tickwire.acceptance.crosslanguage.Coverage.Case;
import dev.tickwire.acceptance.crosslanguage.NodeClients.Latest;
import dev.tickwire.acceptance.crosslanguage.NodeClients.Outcome;
import dev.tickwire.acceptance.crosslanguage.NodeClients.Reply;
import dev.tickwire.acceptance.crosslanguage.Oracle.Stop;
import dev.tickwire.acceptance.crosslanguage.Plain.Thing;
import dev.tickwire.acceptance.crosslanguage.Type.Struct;
import dev.tickwire.internal.engine.Connection;
import dev.tickwire.internal.wire.Schema;
import dev.tickwire.internal.wire.SchemaWriter;
import dev.tickwire.internal.wire.packed.PackedMessages;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** One TypeScript client in a match. Whatever passes between it and the engine is checked on the way. */
final class Client {
    private static final int MAX_DELTA = 255;

    /** An update that brings fewer objects than this, in these games, is far from full and must leave none out. */
    private static final int MANY_OBJECTS = 10_000;

    private final Match match;
    private final int number;
    private final RecordingLink link = new RecordingLink();
    private final CommandLedger ledger = new CommandLedger();
    private final List<Thing> dueEvents = new ArrayList<>();
    private final JavaMirror java;
    private final Record join;
    private final Connection connection;
    private Player player;
    private long seatedTick;
    private long updatedTick;
    private long gapTicks;
    private boolean isWelcomed;
    private boolean isPlaying;
    private boolean holdsAll;

    Client(Match match, Record join) {
        this.match = match;
        this.join = join;
        number = match.node.newClient();
        java = new JavaMirror(match.schema, match.coverage);
        Object fields = oracle(Stop.UNTOUCHED).value(match.blueprint.join(), join);
        Reply reply =
                match.node.ask(number, "connect", Map.of("schema", SchemaWriter.toJson(match.schema), "join", fields));
        connection = match.engine.join(
                link,
                match.format,
                match.format.messages().readHello(reply.messages().get(0)));
    }

    Player player() {
        return player;
    }

    /** Tells whether the page has a game to send commands to. */
    boolean isPlaying() {
        return isPlaying;
    }

    boolean holdsAll() {
        return holdsAll;
    }

    boolean isIdle() {
        return ledger.isIdle();
    }

    boolean isStalled() {
        return gapTicks > 0;
    }

    /** Leaves the link without room until this many ticks after its last update. */
    void stall(long ticks) {
        gapTicks = ticks;
    }

    void send(List<Sent> commands) {
        List<?> plain = commands.stream()
                .map(each -> Map.of(
                        "name",
                        each.type().name(),
                        "params",
                        oracle(Stop.UNTOUCHED).value(each.type(), each.params())))
                .toList();
        ledger.sentByPage(commands);
        forward(match.node.ask(number, "send", Map.of("commands", plain)));
        if (ledger.isHoldingBack()) match.coverage.saw(Case.CLIENT_WAITS_255_AHEAD);
    }

    void leave() {
        match.node.ask(number, "close", Map.of());
        connection.leave(Departure.Reason.LEFT);
    }

    void onJoin(Player seated, Record fields) {
        player = seated;
        seatedTick = match.stage.tick();
        updatedTick = seatedTick;
        if (seatedTick > MAX_DELTA) match.coverage.saw(Case.LATE_JOINER);
        checkHanded(match.blueprint.join(), join, fields);
    }

    void onCommand(Record params, Outcome outcome) {
        Sent sent = ledger.consume(outcome);
        assertThat(params).as("the command").hasSameClassAs(sent.params());
        checkHanded(sent.type(), sent.params(), params);
        if (!outcome.ok() && ledger.consumed() > 256) match.coverage.saw(Case.REFUSAL_AFTER_ACK_WRAP);
    }

    void onEvent(Struct type, Record event) {
        dueEvents.add(new Thing(type.name(), oracle(Stop.IN_EVENT).value(type, event)));
    }

    void beforeUpdates() {
        link.ready = match.stage.tick() - updatedTick >= gapTicks;
    }

    void afterTick() {
        assertThat(link.closing).as("the link's closing").isNull();
        ledger.endTick();
        if (!isWelcomed) receive(link.messages.remove());
        isWelcomed = true;
        if (link.messages.isEmpty()) return;
        assertThat(link.ready).as("a link that is sent to has room").isTrue();
        while (link.messages.size() > 1) checkFiller(link.messages.remove());
        checkUpdate(link.messages.remove());
        if (!dueEvents.isEmpty() && isStalled()) match.coverage.saw(Case.EVENTS_WAIT_OUT_A_STALL);
        match.coverage.sawGap(match.stage.tick() - updatedTick);
        dueEvents.clear();
        isPlaying = true;
        updatedTick = match.stage.tick();
        gapTicks = 0;
    }

    /** Checks one of the empty updates that carry the clock across a long gap. */
    private void checkFiller(byte[] update) {
        assertThat(update).as("an update before the tick's last").containsExactly(MAX_DELTA, java.ack(), 0, 0);
        if (!isPlaying) match.coverage.saw(Case.DELTA_WRAPS_BEFORE_FIRST_STATE);
        java.apply(update);
        Reply reply = receive(update);
        if (!isPlaying) return;
        checkAgainstJava(reply.latest().tick(), reply.latest().things());
        assertThat(reply.events()).as("a filler's events").isEmpty();
        assertThat(reply.outcomes()).as("a filler's outcomes").isEmpty();
    }

    private void checkUpdate(byte[] update) {
        java.apply(update);
        Reply reply = receive(update);
        Latest latest = reply.latest();
        assertThat(latest).as("TypeScript's view").isNotNull();
        assertThat(latest.tick()).as("TypeScript's clock").isEqualTo(match.stage.tick() - seatedTick);
        List<Thing> held = latest.things();
        List<Thing> missing =
                new ExpectedView(match.blueprint, match.stage, oracle(Stop.IN_CLIENT), player).check(held);
        holdsAll = missing.isEmpty();
        if (java.appeared() < MANY_OBJECTS)
            assertThat(missing).as("objects that TypeScript lacks").isEmpty();
        if (!holdsAll) match.coverage.saw(Case.VIEW_SPREAD_OVER_UPDATES);

        List<Thing> events = reply.events().stream()
                .map(each -> new Thing(each.type(), Plain.of(each.fields())))
                .toList();
        assertThat(events.stream()
                        .filter(each -> !each.type().equals(Schema.REFUSED))
                        .toList())
                .as("TypeScript's events")
                .isEqualTo(dueEvents);
        ledger.checkOutcomes(reply.outcomes());

        checkAgainstJava(latest.tick(), held);
        assertThat(java.events()).as("Java's events").isEqualTo(events);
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

    private void checkHanded(Struct type, Record sent, Record handed) {
        assertThat(oracle(Stop.UNTOUCHED).value(type, handed))
                .as("the %s that the game is handed", type.name())
                .isEqualTo(oracle(Stop.IN_GAME).value(type, sent));
    }

    private Reply receive(byte[] message) {
        Reply reply = match.node.ask(number, "receive", Map.of("message", Plain.of(message)));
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

    private Oracle oracle(Stop stop) {
        return new Oracle(match.stage, seatedTick, stop);
    }
}
