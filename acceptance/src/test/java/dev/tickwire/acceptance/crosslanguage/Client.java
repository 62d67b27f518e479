package dev.tickwire.acceptance.crosslanguage;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tickwire.Entity;
import dev.tickwire.Player;
import dev.tickwire.acceptance.Expected;
import dev.tickwire.acceptance.Plain;
import dev.tickwire.acceptance.Plain.Thing;
import dev.tickwire.acceptance.crosslanguage.CommandLedger.Sent;
import dev.tickwire.acceptance.crosslanguage.Coverage.Case;
import dev.tickwire.acceptance.crosslanguage.NodeClients.Latest;
import dev.tickwire.acceptance.crosslanguage.NodeClients.Outcome;
import dev.tickwire.acceptance.crosslanguage.NodeClients.Reply;
import dev.tickwire.acceptance.crosslanguage.Oracle.Stop;
import dev.tickwire.acceptance.crosslanguage.Type.Member;
import dev.tickwire.acceptance.crosslanguage.Type.Struct;
import dev.tickwire.internal.engine.Connection;
import dev.tickwire.internal.engine.Parting;
import dev.tickwire.internal.wire.Schema;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;

/**
 * One client in a match, on any wire. Where TypeScript speaks that wire, it has the Java client as its twin: both are given the
 * same commands and must write the same bytes, and both read every update. Whatever passes to or from the engine is checked on
 * the way.
 */
abstract sealed class Client permits PackedClient, CatalogClient {
    final Match match;
    final RecordingLink link = new RecordingLink();
    final CommandLedger ledger = new CommandLedger();
    JavaPlayer java;
    Connection connection;
    long seatedTick;

    /** What the game must be handed at the join. Null stands for zeros. */
    Record join;

    private final int number;
    private final List<Thing> dueEvents = new ArrayList<>();
    private Player player;
    private long updatedTick;
    private long gapTicks;
    private int teleportsBefore;
    private boolean isPlaying;
    private boolean holdsAll;

    Client(Match match, Record join) {
        this.match = match;
        this.join = join;
        number = match.node.newClient();
    }

    abstract Oracle oracle(Stop stop);

    /** Has the page send commands, each a name and params, and hands the engine those that go out. */
    abstract void transmit(List<Map<String, Object>> commands);

    /** Delivers and checks what the link was sent in this tick, and tells whether that was an update. */
    abstract boolean checkMessages();

    /** Tells whether a command of this client's can refer to an object. */
    boolean canName(Entity entity) {
        return true;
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
        ledger.sentByPage(commands);
        Oracle oracle = oracle(Stop.UNTOUCHED);
        List<Map<String, Object>> plain = commands.stream()
                .map(each -> Map.of("name", each.type().name(), "params", oracle.value(each.type(), each.params())))
                .toList();
        for (Map<String, Object> command : plain) java.command((String) command.get("name"), command.get("params"));
        transmit(plain);
    }

    void leave() {
        closePage();
        connection.end(Parting.FAREWELL);
    }

    void closePage() {
        ask("close", Map.of());
    }

    void onJoin(Player seated, Record fields) {
        player = seated;
        seatedTick = match.stage.tick();
        updatedTick = seatedTick;
        // A join goes by its declarations alone, on either wire.
        checkHanded(stop -> new Oracle(match.stage, seatedTick, stop, null), match.blueprint.join(), join, fields);
    }

    void onCommand(Record params, Outcome outcome) {
        Sent sent = ledger.consume(outcome);
        assertThat(params).as("the command").hasSameClassAs(sent.params());
        checkHanded(this::oracle, sent.type(), sent.params(), params);
        if (!outcome.ok() && ledger.consumed() > 256) match.coverage.saw(Case.REFUSAL_AFTER_ACK_WRAP);
    }

    void onEvent(Struct type, Record event) {
        dueEvents.add(new Thing(type.name(), oracle(Stop.IN_EVENT).value(type, event)));
    }

    void beforeUpdates() {
        link.ready = ticksSinceUpdate() >= gapTicks;
    }

    void afterTick() {
        assertThat(link.closing).as("the link's closing").isNull();
        ledger.endTick();
        if (!checkMessages()) return;
        assertThat(link.ready).as("a link that is sent to has room").isTrue();
        if (!dueEvents.isEmpty() && isStalled()) match.coverage.saw(Case.EVENTS_WAIT_OUT_A_STALL);
        dueEvents.clear();
        isPlaying = true;
        updatedTick = match.stage.tick();
        gapTicks = 0;
        teleportsBefore = match.stage.teleports().size();
    }

    long ticksSinceUpdate() {
        return match.stage.tick() - updatedTick;
    }

    Reply ask(String action, Map<String, ?> arguments) {
        return match.node.ask(number, action, arguments);
    }

    /** Checks what the page saw of an update against the game, and returns the objects in range that it lacks. */
    List<Thing> checkPage(Reply reply) {
        Latest latest = reply.latest();
        assertThat(latest).as("TypeScript's view").isNotNull();
        List<Thing> shown = latest.things();
        List<Thing> missing = checkReading("TypeScript", latest.tick(), shown, eventsOf(reply), reply.outcomes());
        checkTeleports(reply, shown);
        if (shown.stream().anyMatch(thing -> isUnderWay(thing, latest.tick())))
            match.coverage.saw(this instanceof PackedClient ? Case.PACKED_FORMULA_MOVES : Case.CATALOG_FORMULA_MOVES);
        return missing;
    }

    /** Checks one language's reading of an update against the game, and returns the objects in range that it lacks. */
    List<Thing> checkReading(
            String language, long tick, List<Thing> shown, List<Thing> events, List<Outcome> outcomes) {
        assertThat(tick).as("%s's clock", language).isEqualTo(match.stage.tick() - seatedTick);
        List<Thing> missing =
                new ExpectedView(match.blueprint, match.stage, oracle(Stop.IN_CLIENT), player).check(shown);
        holdsAll = missing.isEmpty();
        Expected.require(language + "'s events", gamesOwn(dueEvents), gamesOwn(events));
        ledger.checkOutcomes(outcomes);
        return missing;
    }

    /** Checks what Java's listeners and futures were told of an update against what the page's were. */
    void checkJavasNews(Reply reply) {
        assertThat(java.session.latest().tick())
                .as("Java's clock")
                .isEqualTo(reply.latest().tick());
        assertThat(java.events).as("Java's events").isEqualTo(eventsOf(reply));
        assertThat(java.outcomes).as("Java's outcomes").isEqualTo(reply.outcomes());
        java.events.clear();
        java.outcomes.clear();
    }

    /** Of the objects that stayed in view, the page must know of just those that the game teleported. */
    private void checkTeleports(Reply reply, List<Thing> shown) {
        List<Integer> all = match.stage.teleports();
        Set<Integer> recent = new HashSet<>(all.subList(teleportsBefore, all.size()));
        reply.appeared().forEach(recent::remove);
        List<Integer> expected = shown.stream()
                .map(thing -> ((Map<?, ?>) thing.fields()).get(Member.SERIAL.name()))
                .filter(Objects::nonNull)
                .map(serial -> ((Number) serial).intValue())
                .filter(recent::contains)
                .toList();
        assertThat(reply.teleported())
                .as("the serials that TypeScript takes for teleported")
                .hasSameElementsAs(expected);
        if (!expected.isEmpty())
            match.coverage.saw(this instanceof PackedClient ? Case.PACKED_TELEPORT : Case.CATALOG_TELEPORT);
    }

    private static boolean isUnderWay(Thing thing, long tick) {
        Map<?, ?> fields = (Map<?, ?>) thing.fields();
        return fields.get("since") instanceof Double since
                && since < (double) tick
                && !fields.get("vx").equals(0.0);
    }

    /** Returns the game's own events. */
    List<String> eventTypes() {
        return match.blueprint.events().stream().map(Struct::name).toList();
    }

    static List<Thing> eventsOf(Reply reply) {
        return reply.events().stream()
                .map(each -> new Thing(each.type(), Plain.of(each.fields())))
                .toList();
    }

    /** Returns, as a tree, the events that are not the library's refusals. */
    static List<?> gamesOwn(List<Thing> events) {
        return events.stream()
                .filter(each -> !each.type().equals(Schema.REFUSED))
                .map(each -> Map.of(each.type(), each.fields()))
                .toList();
    }

    private static void checkHanded(Function<Stop, Oracle> oracle, Struct type, Record sent, Record handed) {
        Expected.require(
                "the " + type.name() + " that the game is handed",
                oracle.apply(Stop.IN_GAME).value(type, sent),
                oracle.apply(Stop.UNTOUCHED).value(type, handed));
    }
}
