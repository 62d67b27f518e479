package dev.tickwire.bench;

import static java.util.Objects.requireNonNull;

import dev.tickwire.internal.engine.Connection;
import dev.tickwire.internal.engine.Engine;
import dev.tickwire.internal.engine.Link;
import dev.tickwire.internal.model.GameModel;
import dev.tickwire.internal.packed.PackedFormat;
import dev.tickwire.internal.wire.Schema;
import dev.tickwire.internal.wire.packed.PackedMessages;
import dev.tickwire.internal.wire.packed.PackedMirror;
import dev.tickwire.internal.wire.packed.Revision;
import io.netty.buffer.ByteBuf;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One revision of the packed wire. */
final class PackedDialect implements Dialect {
    private final Revision revision;
    private final Schema schema;
    private final PackedFormat format;
    private final PackedMessages messages;

    PackedDialect(GameModel model, Revision revision) {
        this.revision = revision;
        schema = model.schema();
        format = new PackedFormat(model, revision);
        messages = format.messages();
    }

    @Override
    public @Nullable String subprotocol() {
        return null;
    }

    @Override
    public int pingHz() {
        return 0;
    }

    @Override
    public Consumer<byte[]> join(Engine engine, Link link, byte[] hello) {
        Connection connection = requireNonNull(engine.join(link, format, messages.readHello(hello)));
        return message -> {
            PackedMessages.Cmd cmd = messages.readCmd(message);
            connection.command(cmd.index(), cmd.params());
        };
    }

    @Override
    public Voice newVoice() {
        return new Voice() {
            @Override
            public byte[] hello(String name) {
                return messages.hello(Map.of("name", name));
            }

            @Override
            public byte[] steer(double turn) {
                return messages.cmd("steer", Map.of("turn", turn));
            }

            @Override
            public byte[] ping(long nowNanos) {
                throw new UnsupportedOperationException("On the packed wire, only the server pings.");
            }

            @Override
            public boolean hear(ByteBuf message) {
                return true;
            }
        };
    }

    @Override
    public Sight newSight() {
        PackedMirror mirror = PackedMirror.of(schema, revision);
        return new Sight() {
            @Override
            public void apply(byte[] update) {
                mirror.apply(update);
            }

            @Override
            public List<Seen> held() {
                return mirror.objects().stream()
                        .skip(1)
                        .filter(object -> !object.isEvent())
                        .map(PackedMirror.Held::values)
                        .map(values -> Seen.of(
                                (double) requireNonNull(values.get("x")),
                                (double) requireNonNull(values.get("y")),
                                values))
                        .toList();
            }

            @Override
            public double slackInFlight() {
                return 0;
            }

            @Override
            public double slackAtRest() {
                return 0;
            }
        };
    }
}
