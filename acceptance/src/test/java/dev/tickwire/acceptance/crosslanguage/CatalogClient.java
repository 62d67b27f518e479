package dev.tickwire.acceptance.crosslanguage;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tickwire.Entity;
import dev.tickwire.Identity;
import dev.tickwire.acceptance.Expected;
import dev.tickwire.acceptance.Plain;
import dev.tickwire.acceptance.Plain.Thing;
import dev.tickwire.acceptance.crosslanguage.Coverage.Case;
import dev.tickwire.acceptance.crosslanguage.NodeClients.Reply;
import dev.tickwire.acceptance.crosslanguage.Oracle.Stop;
import dev.tickwire.acceptance.crosslanguage.Type.Axis;
import dev.tickwire.acceptance.crosslanguage.Type.Int;
import dev.tickwire.acceptance.crosslanguage.Type.Member;
import dev.tickwire.acceptance.crosslanguage.Type.Struct;
import dev.tickwire.client.GameView;
import dev.tickwire.internal.catalog.CallReader;
import dev.tickwire.internal.client.CatalogProtocol;
import dev.tickwire.internal.client.Greeting;
import dev.tickwire.internal.engine.Entrant;
import dev.tickwire.internal.replication.Wishes;
import dev.tickwire.internal.wire.catalog.Catalog;
import dev.tickwire.internal.wire.catalog.Message;
import dev.tickwire.internal.wire.catalog.MessageReader;
import dev.tickwire.internal.wire.catalog.Tick;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.json.JsonMapper;

/** A client on the catalog wire. */
final class CatalogClient extends Client {
    private final Dice dice;
    private final CallReader calls;
    private final Catalog catalog;
    private final double skipChance;
    private boolean isWelcomed;
    private long readyTicks;

    CatalogClient(Match match, Record wanted, Dice dice) {
        super(match, wanted);
        this.dice = dice;
        skipChance = dice.pick(List.of(0.0, 0.2, 0.7));
        catalog = match.catalogFormat.catalog();
        calls = match.catalogFormat.newCallReader();
        Object fields = new Oracle(match.stage, 0, Stop.IN_PAYLOAD, null).value(match.blueprint.join(), join);
        // Plain JSON is never shorter than a payload.
        if (JsonMapper.shared().writeValueAsString(fields).getBytes(UTF_8).length > Message.Hello.MAX_PAYLOAD_BYTES) {
            fields = Map.of();
            join = null;
        }
        Reply reply =
                ask("connectCatalog", Map.of("game", match.blueprint.name(), "events", eventTypes(), "join", fields));
        java = new JavaPlayer(match, new CatalogProtocol(new Greeting("", 0), match.catalogs), eventTypes(), fields);
        Message.Hello ofPage = MessageReader.hello(reply.messages().get(0));
        Message.Hello ofJava = MessageReader.hello(java.sent.remove(0));
        assertThat(ofJava.knownCatalogHash()).as("the hash in Java's HELLO").isEqualTo(ofPage.knownCatalogHash());
        Message.Hello hello = dice.pick(List.of(ofPage, ofJava));
        boolean isCached = hello.knows(match.catalogFormat.hash());
        if (isCached) match.coverage.saw(Case.CATALOG_FROM_CACHE);
        Entrant entrant = new Entrant(
                match.catalogFormat.readJoin(hello.payload()),
                Identity.anonymous(),
                new Wishes(isCached, false, false));
        connection = match.engine.join(link, match.catalogFormat, entrant);
    }

    @Override
    Oracle oracle(Stop stop) {
        return new Oracle(match.stage, seatedTick, stop, match.netIds);
    }

    @Override
    boolean canName(Entity entity) {
        return match.netIds.canName(entity);
    }

    @Override
    void transmit(List<Map<String, Object>> commands) {
        forward(ask("send", Map.of("commands", commands)).messages());
        if (ledger.isHoldingBack()) match.coverage.saw(Case.CATALOG_CLIENT_255_AHEAD);
    }

    @Override
    void beforeUpdates() {
        super.beforeUpdates();
        // Half the time after which the engine gives up on a link.
        if (ticksSinceUpdate() < 5L * match.blueprint.tickRate() && dice.chance(skipChance)) link.ready = false;
        readyTicks = link.ready ? readyTicks + 1 : 0;
    }

    @Override
    boolean checkMessages() {
        if (!isWelcomed) receive(link.messages.remove());
        isWelcomed = true;
        boolean hasFrame = !link.messages.isEmpty();
        if (hasFrame) checkFrame(link.messages.remove());
        assertThat(link.messages).as("further frames in one tick").isEmpty();
        int tickRate = match.blueprint.tickRate();
        if (hasFrame) readyTicks = 0;
        assertThat(readyTicks)
                .as("the ticks with room and no frame")
                .isLessThanOrEqualTo(tickRate + tickRate / match.blueprint.sendRate());
        java.ringAlarm();
        forward(List.of());
        return hasFrame;
    }

    private void checkFrame(byte[] frame) {
        List<Thing> before = isPlaying() ? java.things() : List.of();
        Reply reply = receive(frame);
        List<Thing> missing = checkPage(reply);
        if (reply.viewComplete())
            assertThat(missing).as("objects that a complete view lacks").isEmpty();
        else match.coverage.saw(Case.CATALOG_VIEW_SPREAD_OVER_FRAMES);
        assertThat(reply.anomalies()).as("TypeScript's anomalies").isZero();

        GameView latest = java.session.latest();
        List<Thing> held = java.things();
        List<Thing> shown = reply.latest().things().stream()
                .map(thing -> withJavasRounding(thing, held))
                .toList();
        assertThat(held.subList(0, 2)).as("Java's instance and player").isEqualTo(shown.subList(0, 2));
        assertThat(new HashSet<>(held))
                .as("Java's objects, against TypeScript's")
                .hasSameSizeAs(held)
                .isEqualTo(new HashSet<>(shown))
                .hasSameSizeAs(shown);
        assertThat(latest.extras().anomalies()).as("Java's anomalies").isZero();
        assertThat(latest.extras().isViewComplete()).isEqualTo(reply.viewComplete());
        checkJavasNews(reply);
        noteCoverage((Tick) MessageReader.fromServer(catalog, frame), !before.equals(held));
    }

    /** A page works a formula out from its origin and Java from its segment. Only Java rounds the result for an int. */
    private Thing withJavasRounding(Thing thing, List<Thing> held) {
        Struct type = match.blueprint.objectType(thing.type());
        if (!type.hasFormula()) return thing;
        Map<Object, Object> fields = new HashMap<>((Map<?, ?>) thing.fields());
        String serial = Member.SERIAL.name();
        for (Thing other : held) {
            Map<?, ?> ofJava = (Map<?, ?>) other.fields();
            if (!other.type().equals(thing.type()) || !fields.get(serial).equals(ofJava.get(serial))) continue;
            for (Member member : type.members()) {
                if (!(member.type() instanceof Axis axis)) continue;
                double slack = (axis.number() instanceof Int ? 0.5 : 0) + 1e-9;
                double value = (Double) ofJava.get(member.name());
                if (Math.abs((Double) fields.get(member.name()) - value) <= slack) fields.put(member.name(), value);
            }
        }
        return new Thing(thing.type(), fields);
    }

    private void noteCoverage(Tick frame, boolean hasChanged) {
        match.coverage.sawFrame();
        if (hasChanged && frame.blocks().isEmpty()) match.coverage.saw(Case.MOTION_WITHOUT_A_SEGMENT);
        if (hasChanged && isPlaying() && skipChance > 0 && readyTicks < ticksSinceUpdate())
            match.coverage.saw(Case.CATALOG_FRAME_SKIPPED);
        if (frame.has(Tick.RESET)) {
            match.coverage.saw(
                    Double.isFinite(match.blueprint.radius()) ? Case.RESET_BY_A_JUMP : Case.RESET_BY_A_LARGE_FRAME);
        }
    }

    private Reply receive(byte[] message) {
        java.receive(message);
        Reply reply = ask("receive", Map.of("message", Plain.of(message)));
        forward(reply.messages());
        return reply;
    }

    /** The page pings in real time, so only Java's pings reach the engine. */
    private void forward(List<byte[]> ofPage) {
        if (ofPage.isEmpty() && java.sent.isEmpty()) return;
        Expected.require("Java's COMMANDS, against TypeScript's", commandsAmong(ofPage), commandsAmong(java.sent));
        for (byte[] bytes : java.sent) {
            Message message = MessageReader.fromClient(catalog, bytes);
            if (message instanceof Message.Ping ping) {
                connection.applied(ping.lastAppliedTick());
            } else {
                connection.submit(calls.read((Message.Commands) message));
                ledger.reachedEngine();
            }
        }
        java.sent.clear();
    }

    private List<Object> commandsAmong(List<byte[]> messages) {
        List<Object> commands = new ArrayList<>();
        for (byte[] bytes : messages) {
            if (MessageReader.fromClient(catalog, bytes) instanceof Message.Commands message) {
                Message.Command first = message.commands().get(0);
                commands.add(Plain.of(Map.of("bytes", bytes, first.type().name(), first.values())));
            }
        }
        return commands;
    }
}
