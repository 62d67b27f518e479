package dev.tickwire.internal.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tickwire.internal.wire.BitWriter;
import dev.tickwire.internal.wire.Schema;
import dev.tickwire.internal.wire.SchemaReader;
import dev.tickwire.internal.wire.packed.PackedMessages;
import dev.tickwire.internal.wire.packed.Revision;
import dev.tickwire.internal.wire.packed.ValueWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** A packed schema with the library's own fields and events, and updates to go with it. Nothing in them is ever gone. */
final class Regatta {
    static final Schema SCHEMA = SchemaReader.read("""
            {"game": "regatta", "tickRate": 20, "sendRate": 20, "join": [], "instance": [], "owner": [],
             "player": [{"name": "jumps", "type": "int", "min": 0, "max": 3, "as": "epoch"},
                        {"name": "x", "type": "int", "as": "x"}],
             "entities": [
              {"name": "Boat", "fields": [
               {"name": "east", "type": "number", "min": 0, "max": 10, "decimals": 1, "as": "x"},
               {"name": "row", "type": "int", "as": "y"}, {"name": "since", "type": "tick", "as": "since"},
               {"name": "vx", "type": "number", "as": "vx"}, {"name": "vy", "type": "number", "as": "vy"}]},
              {"name": "CommandBacklog", "event": true, "fields": [{"name": "ticks", "type": "int"}]},
              {"name": "Laps", "event": true, "fields": [{"name": "laps", "type": "list", "maxItems": 2,
               "of": {"type": "record", "fields": [{"name": "at", "type": "tick"}]}}]},
              {"name": "RoundTrip", "event": true, "fields": [{"name": "ms", "type": "int"}]},
              {"name": "SeatResumed", "event": true, "fields": [{"name": "clockZero", "type": "tick"},
               {"name": "refusals", "type": "list", "maxItems": 255, "of": {"type": "record", "fields": [
                {"name": "ago", "type": "int"}, {"name": "reason", "type": "string", "maxBytes": 64}]}}]}],
             "commands": [
              {"name": "aim", "fields": [{"name": "renderPart", "type": "int", "min": 0, "max": 255},
                                         {"name": "renderTick", "type": "tick"}]},
              {"name": "row", "fields": [{"name": "stroke", "type": "int"}]}]}""".getBytes(UTF_8));

    static final PackedMessages MESSAGES = new PackedMessages(SCHEMA, Revision.ONE);

    private final int delta;
    private final int ack;
    private final List<Consumer<BitWriter>> appearing = new ArrayList<>();

    Regatta(int delta, int ack) {
        this.delta = delta;
        this.ack = ack;
    }

    /** Adds what a first update must have. */
    Regatta me(int x) {
        appearing.add(out -> {
            out.write(0, 1);
            ValueWriter.writeFields(out, SCHEMA.player(), Map.of("jumps", 2, "x", x), "player");
        });
        return this;
    }

    /** A boat sets out from 9, 100, and goes 0.25 east and 0.3 of a row in a tick. */
    Regatta boat(int since) {
        return with("Boat", Map.of("east", 9, "row", 100, "since", since, "vx", 5, "vy", 6));
    }

    Regatta with(String name, Map<String, ?> values) {
        List<String> names =
                SCHEMA.entities().stream().map(Schema.EntityType::name).toList();
        appearing.add(out -> {
            out.write(1, 1);
            out.write(names.indexOf(name), BitWriter.width(names.size()));
            ValueWriter.writeFields(
                    out, SCHEMA.entities().get(names.indexOf(name)).fields(), values, name);
        });
        return this;
    }

    byte[] bytes() {
        BitWriter out = new BitWriter();
        out.write(delta, 8);
        out.write(ack & 0xff, 8);
        out.writeShort(0);
        out.writeShort(appearing.size());
        appearing.forEach(object -> object.accept(out));
        return out.toBytes();
    }
}
