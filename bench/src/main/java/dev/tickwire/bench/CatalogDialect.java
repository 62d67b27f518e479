package dev.tickwire.bench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.tickwire.Identity;
import dev.tickwire.internal.catalog.CallReader;
import dev.tickwire.internal.catalog.CatalogFormat;
import dev.tickwire.internal.engine.Connection;
import dev.tickwire.internal.engine.Engine;
import dev.tickwire.internal.engine.Entrant;
import dev.tickwire.internal.engine.Link;
import dev.tickwire.internal.model.GameModel;
import dev.tickwire.internal.replication.Wishes;
import dev.tickwire.internal.wire.catalog.Catalog;
import dev.tickwire.internal.wire.catalog.Message;
import dev.tickwire.internal.wire.catalog.MessageReader;
import dev.tickwire.internal.wire.catalog.Tick;
import io.netty.buffer.ByteBuf;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** The catalog wire, for clients that hold the catalog already and ask for no capability. */
final class CatalogDialect implements Dialect {
    private final CatalogFormat format;
    private final Catalog catalog;
    private final Catalog.CommandType steer;

    CatalogDialect(GameModel model) {
        format = new CatalogFormat(model);
        catalog = format.catalog();
        steer = catalog.commands().stream()
                .filter(command -> command.name().equals("steer"))
                .findFirst()
                .orElseThrow();
    }

    @Override
    public String subprotocol() {
        return Message.SUBPROTOCOL;
    }

    @Override
    public int pingHz() {
        return catalog.tick().pingHz();
    }

    @Override
    public Consumer<byte[]> join(Engine engine, Link link, byte[] hello) {
        Map<String, Object> fields = format.readJoin(MessageReader.hello(hello).payload());
        Entrant entrant = new Entrant(fields, Identity.anonymous(), new Wishes(true, false, false));
        Connection connection = requireNonNull(engine.join(link, format, entrant));
        CallReader calls = format.newCallReader();
        return bytes -> {
            Message message = MessageReader.fromClient(catalog, bytes);
            if (message instanceof Message.Ping ping) connection.applied(ping.lastAppliedTick());
            else connection.submit(calls.read((Message.Commands) message));
        };
    }

    @Override
    public Sight newSight() {
        return new CatalogSight(catalog);
    }

    @Override
    public Voice newVoice() {
        return new Voice() {
            private long lastAppliedTick;
            private int seq;

            @Override
            public byte[] hello(String name) {
                byte[] payload = ("{\"name\":\"" + name + "\"}").getBytes(UTF_8);
                byte[] noResume = new byte[Message.RESUME_TOKEN_BYTES];
                return new Message.Hello(Catalog.MAJOR, Catalog.MINOR, 0, "", "", noResume, format.hash(), payload)
                        .toBytes();
            }

            @Override
            public byte[] steer(double turn) {
                Message.Command command = new Message.Command(steer, ++seq & 0xffff, Map.of("turn", turn));
                return new Message.Commands(lastAppliedTick, List.of(command)).toBytes();
            }

            @Override
            public byte[] ping(long nowNanos) {
                return new Message.Ping(nowNanos / 1_000_000, lastAppliedTick).toBytes();
            }

            @Override
            public boolean hear(ByteBuf message) {
                if (message.getByte(message.readerIndex()) != Tick.TYPE) return false;
                lastAppliedTick = message.getUnsignedIntLE(message.readerIndex() + 1);
                return true;
            }
        };
    }
}
