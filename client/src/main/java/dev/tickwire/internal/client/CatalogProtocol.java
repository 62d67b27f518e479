package dev.tickwire.internal.client;

import static java.util.Objects.requireNonNull;

import dev.tickwire.internal.wire.CloseCode;
import dev.tickwire.internal.wire.ProtocolException;
import dev.tickwire.internal.wire.catalog.BuiltIns;
import dev.tickwire.internal.wire.catalog.Catalog;
import dev.tickwire.internal.wire.catalog.HelloPayload;
import dev.tickwire.internal.wire.catalog.Message;
import dev.tickwire.internal.wire.catalog.MessageReader;
import dev.tickwire.internal.wire.catalog.Tick;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** The catalog wire: the handshake, pings and goodbyes. Frames go to a {@link CatalogView}. */
public final class CatalogProtocol implements Protocol {
    private static final long U32 = 0xffff_ffffL;

    private static final byte[] NO_TOKEN = new byte[Message.RESUME_TOKEN_BYTES];

    private final Greeting greeting;
    private final CatalogCache cache;
    private volatile @Nullable Seat seat;
    private volatile Optional<Duration> rtt = Optional.empty();
    private byte[] payload = {};

    /** The client's own until its first WELCOME, and then the server's newest. */
    private byte[] resumeToken = NO_TOKEN;

    /** Whether the token is an earlier session's, whose commands this one numbers on from. */
    private boolean isHeir;

    private long inheritedInstanceId;
    private boolean skims;

    // The rest is of the present link.
    private @Nullable Offer offer;
    private volatile boolean isWelcomed;
    private boolean hasHeard;
    private long nextPingMillis;

    /** Zero until a frame has come. An older link's tick would make the server wait for the client to catch up. */
    private long appliedTick;

    private record Offer(Message.Hello hello, @Nullable CatalogGame held) {}

    private record Seat(CatalogGame game, CatalogView view, CatalogCommands commands) {}

    public CatalogProtocol(Greeting greeting, CatalogCache cache) {
        this.greeting = greeting;
        this.cache = cache;
    }

    /** Does what {@link PackedProtocol#skimming} does. */
    public CatalogProtocol skimming() {
        skims = true;
        return this;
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
    public int maxTokenBytes() {
        return Message.Hello.MAX_TOKEN_BYTES;
    }

    @Override
    public void prepare(Map<String, ?> join, boolean resumes, RandomGenerator random) {
        payload = HelloPayload.write(join);
        if (resumes && !isHeir) resumeToken = Greeting.secret(Message.RESUME_TOKEN_BYTES, random);
    }

    @Override
    public boolean canTryAgain() {
        return seat == null || hasResumeToken();
    }

    @Override
    public Link.Request begin(Address address, Destination destination, String token) {
        isWelcomed = false;
        hasHeard = false;
        appliedTick = 0;
        Seat taken = seat;
        CatalogGame held = taken == null ? cache.held() : taken.game;
        boolean returns = taken != null || isHeir;
        int capabilities = greeting.capabilities() | (!returns && hasResumeToken() ? Message.CAP_JOIN : 0);
        Message.Hello hello = new Message.Hello(
                Catalog.MAJOR,
                Catalog.MINOR,
                capabilities,
                greeting.kind(),
                token,
                resumeToken,
                held == null ? 0 : held.hash,
                payload);
        offer = new Offer(hello, held);
        long instanceId = taken == null ? inheritedInstanceId : instanceId();
        return new Link.Request(
                address,
                returns ? destination.queryToReturn(instanceId) : destination.query(),
                List.of(Message.SUBPROTOCOL, Link.TICKWIRE),
                hello.toBytes());
    }

    @Override
    public Protocol heir() {
        CatalogProtocol heir = new CatalogProtocol(greeting, cache);
        heir.isHeir = true;
        heir.resumeToken = resumeToken;
        heir.inheritedInstanceId = instanceId();
        return heir;
    }

    @Override
    public @Nullable News receive(byte[] bytes, long nowMillis) {
        hasHeard = true;
        Seat taken = seatOnThisLink();
        Message message =
                taken == null ? MessageReader.greeting(bytes) : MessageReader.fromServer(taken.game.catalog, bytes);
        if (message instanceof Message.Kick kick) return new Ending(kick.code(), kick.reason());
        if (taken == null) {
            welcome((Message.Welcome) message, nowMillis);
            return null;
        }
        if (message instanceof Message.Pong pong) {
            rtt = Optional.of(Duration.ofMillis((nowMillis - pong.clientMs()) & U32));
            return null;
        }
        appliedTick = ((Tick) message).tick();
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
        Seat taken = seatOnThisLink();
        if (taken == null) return Message.Welcome.MAX_BYTES;
        return Math.min(MAX_MESSAGE_BYTES, taken.game.catalog.limits().frameBytes());
    }

    @Override
    public long keepAlive(long nowMillis, Consumer<byte[]> sink) {
        Seat taken = seatOnThisLink();
        if (taken == null) return Long.MAX_VALUE;
        if (nowMillis >= nextPingMillis) {
            sink.accept(new Message.Ping(nowMillis & U32, appliedTick).toBytes());
            nextPingMillis =
                    nowMillis + Math.max(1, 1000 / taken.game.catalog.tick().pingHz());
        }
        return nextPingMillis;
    }

    @Override
    public void sayGoodbye(int code, Consumer<byte[]> sink) {
        // Until it has answered the HELLO, a server takes nothing else.
        if (!hasHeard) return;
        int said = switch (code) {
            case CloseCode.PROTOCOL, CloseCode.MALFORMED, CloseCode.TOO_BIG -> CloseCode.STREAM_REFUSED;
            case CloseCode.SILENT -> code;
            default -> CloseCode.NORMAL;
        };
        sink.accept(new Message.Bye(said).toBytes());
    }

    private void welcome(Message.Welcome welcome, long nowMillis) {
        Offer made = requireNonNull(offer);
        CatalogGame game = cache.accept(welcome, made.hello, made.held);
        Seat taken = seat;
        if (taken == null) {
            CatalogView view = new CatalogView(game, welcome);
            if (skims) view.skim();
            seat = new Seat(game, view, new CatalogCommands(game, welcome.tick(), view::lastAppliedTick, isHeir));
        } else if (game.hash == taken.game.hash) {
            taken.view.expectReturn(welcome);
        } else {
            throw new ProtocolException(CloseCode.OUT_OF_DATE, "the catalog changed while this client was away");
        }
        if (hasResumeToken()) resumeToken = welcome.resumeToken();
        isWelcomed = true;
        // The first ping tells the server that its token has arrived, which retires the older ones.
        nextPingMillis = nowMillis;
    }

    private @Nullable Seat seatOnThisLink() {
        return isWelcomed ? seat : null;
    }

    private boolean hasResumeToken() {
        return !Arrays.equals(resumeToken, NO_TOKEN);
    }
}
