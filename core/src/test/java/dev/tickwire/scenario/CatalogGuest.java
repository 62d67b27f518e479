package dev.tickwire.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tickwire.internal.catalog.CallReader;
import dev.tickwire.internal.catalog.CatalogFormat;
import dev.tickwire.internal.engine.Call;
import dev.tickwire.internal.engine.Connection;
import dev.tickwire.internal.engine.Link;
import dev.tickwire.internal.wire.catalog.Catalog;
import dev.tickwire.internal.wire.catalog.CatalogMirror;
import dev.tickwire.internal.wire.catalog.CatalogMirror.Held;
import dev.tickwire.internal.wire.catalog.CatalogReader;
import dev.tickwire.internal.wire.catalog.Message;
import dev.tickwire.internal.wire.catalog.MessageReader;
import dev.tickwire.internal.wire.catalog.Segment;
import dev.tickwire.internal.wire.catalog.Tick;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** A client of the catalog wire with no socket, which knows only what it decodes. */
final class CatalogGuest implements Link {
    final Catalog catalog;
    final List<Tick> frames = new ArrayList<>();
    final List<byte[]> updates = new ArrayList<>();
    private final CatalogMirror mirror;
    private final CallReader calls;
    Connection connection;
    Message.Welcome welcome;
    boolean ready = true;
    int seq;
    int lastFrameBytes;
    int closeCode;
    String closeReason;

    /** The engine would swallow a failure thrown from here, so it is kept for the next look at the state. */
    private Throwable fault;

    CatalogGuest(CatalogFormat format) {
        catalog = CatalogReader.read(format.json());
        mirror = new CatalogMirror(catalog);
        calls = format.newCallReader();
    }

    List<Call> encode(String name, Map<String, Object> values) {
        return calls.read((Message.Commands) MessageReader.fromClient(catalog, message(name, values)));
    }

    byte[] message(String name, Map<String, Object> values) {
        Catalog.CommandType type = catalog.commands().stream()
                .filter(each -> each.name().equals(name))
                .findFirst()
                .orElseThrow();
        seq = (seq + 1) & 0xffff;
        return new Message.Commands(mirror.tick(), List.of(new Message.Command(type, seq, values))).toBytes();
    }

    void command(String name, Map<String, Object> values) {
        connection.submit(encode(name, values));
    }

    void command(String name) {
        command(name, Map.of());
    }

    void see(double... xsAndYs) {
        List<List<Double>> vertices = IntStream.range(0, xsAndYs.length / 2)
                .mapToObj(i -> List.of(xsAndYs[2 * i], xsAndYs[2 * i + 1]))
                .toList();
        command("ClientRegion", Map.of("altitudeM", 0, "budgetKiBps", 0, "vertices", vertices));
    }

    CatalogMirror mirror() {
        assertThat(fault).isNull();
        assertThat(mirror.anomalies()).as("anomalies").isZero();
        return mirror;
    }

    Held me() {
        return mirror().entities().get(mirror.self().netId());
    }

    List<Held> all(String archetype) {
        return mirror().entities().values().stream()
                .filter(held -> held.archetype().name().equals(archetype))
                .toList();
    }

    /** Returns where an entity is taken to be on a tick. */
    static double[] positionOf(Held entity, long tick) {
        double[] position = new double[entity.archetype().position().axes()];
        entity.track().sample(tick, 0, position, new double[position.length]);
        return position;
    }

    List<Double> xs(String archetype) {
        return all(archetype).stream()
                .map(held -> Math.round(positionOf(held, mirror.tick())[0] * 10) / 10.0)
                .toList();
    }

    Tick lastFrame() {
        mirror();
        return frames.get(frames.size() - 1);
    }

    <B extends Tick.Block> List<B> blocks(Class<B> type) {
        mirror();
        return frames.stream().flatMap(frame -> frame.blocks(type).stream()).toList();
    }

    List<Tick.Ack> refusals() {
        return blocks(Tick.Acks.class).stream()
                .flatMap(block -> block.acks().stream())
                .toList();
    }

    List<Tick.Event> events() {
        return blocks(Tick.Events.class).stream()
                .flatMap(block -> block.events().stream())
                .toList();
    }

    List<Map<String, Object>> heard(String type) {
        return events().stream()
                .filter(event -> event.type().name().equals(type))
                .map(Tick.Event::values)
                .toList();
    }

    List<Segment> segments() {
        return blocks(Tick.Entities.class).stream()
                .flatMap(block -> block.moves().stream())
                .map(Tick.Move::segment)
                .toList();
    }

    @Override
    public boolean isReady() {
        return ready;
    }

    @Override
    public void send(byte[] bytes, int length) {
        try {
            assertThat(closeCode).as("the close code at a send").isZero();
            byte[] message = Arrays.copyOf(bytes, length);
            if (welcome == null) {
                welcome = (Message.Welcome) MessageReader.greeting(message);
                return;
            }
            Tick frame = (Tick) MessageReader.fromServer(catalog, message);
            lastFrameBytes = length;
            updates.add(message);
            frames.add(frame);
            mirror.apply(frame, new CatalogMirror.Listener() {});
        } catch (RuntimeException | AssertionError e) {
            fault = e;
        }
    }

    @Override
    public void close(int code, String reason) {
        closeCode = closeCode == 0 ? code : -1;
        closeReason = reason;
    }

    @Override
    public Duration rtt() {
        return Duration.ZERO;
    }
}
