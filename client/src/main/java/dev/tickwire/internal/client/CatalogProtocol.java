package dev.tickwire.internal.client;

import static java.util.Objects.requireNonNull;

import dev.tickwire.internal.wire.CloseCode;
import dev.tickwire.internal.wire.catalog.BuiltIns;
import dev.tickwire.internal.wire.catalog.Message;
import dev.tickwire.internal.wire.catalog.MessageReader;
import dev.tickwire.internal.wire.catalog.Tick;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The catalog wire: the handshake, pings and goodbyes. Frames go to a {@link CatalogView}. */
public final class CatalogProtocol implements Protocol {
    private static final long U32 = 0xffff_ffffL;

    /** How often to look whether a WELCOME has started the pings. */
    private static final long WELCOME_POLL_MILLIS = 250;

    private final Greeting greeting;
    private final CatalogCache cache;
    private final LongSupplier nanos;
    private volatile @Nullable Offer offer;
    private volatile @Nullable Seat seat;
    private volatile Optional<Duration> rtt = Optional.empty();
    private boolean hasHeard;
    private long nextPingMillis;

    private record Offer(Message.Hello hello, @Nullable CatalogGame held) {}

    private record Seat(CatalogGame game, CatalogView view, CatalogCommands commands) {}

    public CatalogProtocol(Greeting greeting, CatalogCache cache, LongSupplier nanos) {
        this.greeting = greeting;
        this.cache = cache;
        this.nanos = nanos;
    }

    @Override
    public List<String> subprotocols() {
        return List.of(Message.SUBPROTOCOL);
    }

    @Override
    public @Nullable Outline outline() {
        Seat taken = seat;
        return taken == null ? null : taken.game.outline;
    }

    @Override
    public long instanceId() {
        return requireNonNull(seat).view.instanceId();
    }

    @Override
    public Optional<Duration> rtt() {
        return rtt;
    }

    @Override
    public byte[] hello(Map<String, ?> join) {
        CatalogGame held = cache.held();
        Message.Hello hello = greeting.hello(held == null ? 0 : held.hash, join);
        // The session sends only the first.
        if (offer == null) offer = new Offer(hello, held);
        return hello.toBytes();
    }

    @Override
    public @Nullable News receive(byte[] bytes) {
        hasHeard = true;
        Seat taken = seat;
        Message message =
                taken == null ? MessageReader.greeting(bytes) : MessageReader.fromServer(taken.game.catalog, bytes);
        if (message instanceof Message.Kick kick) return new Ending(kick.code(), kick.reason());
        if (taken == null) {
            welcome((Message.Welcome) message);
            return null;
        }
        if (message instanceof Message.Pong pong) {
            rtt = Optional.of(Duration.ofMillis((millis() - pong.clientMs()) & U32));
            return null;
        }
        return taken.view.apply((Tick) message, taken.commands);
    }

    @Override
    public Supplier<byte[]> command(String name, Map<String, ?> params) {
        return requireNonNull(seat).commands.prepare(name, params);
    }

    @Override
    public Supplier<byte[]> region(double minX, double minY, double maxX, double maxY) {
        CatalogGame game = requireNonNull(seat).game;
        if (game.findCommand(BuiltIns.CLIENT_REGION).isEmpty()) {
            throw new IllegalStateException("%s lets no client choose its view. Its View needs orClientRegion()."
                    .formatted(game.catalog.app().name()));
        }
        List<?> corners = List.of(
                Map.of("x", minX, "y", minY),
                Map.of("x", maxX, "y", minY),
                Map.of("x", maxX, "y", maxY),
                Map.of("x", minX, "y", maxY));
        return command(BuiltIns.CLIENT_REGION, Map.of("vertices", corners));
    }

    @Override
    public int maxMessageBytes() {
        Seat taken = seat;
        if (taken == null) return Message.Welcome.MAX_BYTES;
        return Math.min(MAX_MESSAGE_BYTES, taken.game.catalog.limits().frameBytes());
    }

    @Override
    public long keepAlive(Consumer<byte[]> sink) {
        Seat taken = seat;
        if (taken == null) return WELCOME_POLL_MILLIS;
        long now = millis();
        if (now >= nextPingMillis) {
            sink.accept(new Message.Ping(now & U32, taken.view.lastAppliedTick()).toBytes());
            nextPingMillis = now + Math.max(1, 1000 / taken.game.catalog.tick().pingHz());
        }
        return nextPingMillis - now;
    }

    @Override
    public void sayGoodbye(int code, Consumer<byte[]> sink) {
        // Until it has answered the HELLO, a server takes nothing else.
        if (!hasHeard) return;
        int said = switch (code) {
            case CloseCode.PROTOCOL, CloseCode.MALFORMED, CloseCode.TOO_BIG -> Message.Bye.STREAM_REFUSED;
            case CloseCode.SILENT -> code;
            default -> CloseCode.NORMAL;
        };
        sink.accept(new Message.Bye(said).toBytes());
    }

    private void welcome(Message.Welcome welcome) {
        Offer made = requireNonNull(offer);
        CatalogGame game = cache.accept(welcome, made.hello, made.held);
        CatalogView view = new CatalogView(game, welcome);
        nextPingMillis = millis();
        seat = new Seat(game, view, new CatalogCommands(game, welcome.tick(), view::lastAppliedTick));
    }

    private long millis() {
        return Math.floorDiv(nanos.getAsLong(), 1_000_000);
    }
}
