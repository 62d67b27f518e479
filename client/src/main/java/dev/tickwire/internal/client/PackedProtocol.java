package dev.tickwire.internal.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tickwire.internal.wire.Field;
import dev.tickwire.internal.wire.Schema;
import dev.tickwire.internal.wire.packed.PackedMessages;
import dev.tickwire.internal.wire.packed.Revision;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** The packed wire: the handshake and commands. Updates go to a {@link PackedView}. */
public final class PackedProtocol implements Protocol {
    private static final int MAX_TOKEN_BYTES = 4096;
    private static final int SECRET_BYTES = 16;
    private static final int CLIENT_NAME_BYTES = 6;

    private final Schema schema;
    private final Revision revision;
    private final Outline outline;
    private final PackedMessages messages;
    private final PackedView view;
    private byte[] hello = {};

    /** The seat's secret, as a subprotocol has it. It is empty if the client never resumes. */
    private String secret = "";

    private String clientName = "";
    private boolean isHeir;

    private int attempts;
    private boolean wasEverWelcomed;
    private boolean isWelcomed;
    private volatile long instanceId;

    public PackedProtocol(Schema schema) {
        this(schema, Revision.NEWEST);
    }

    public PackedProtocol(Schema schema, Revision revision) {
        this.revision = revision;
        this.schema = schema;
        List<String> timed = schema.commands().stream()
                .filter(type ->
                        Outline.isTimed(type.fields().stream().map(Field::name).toList()))
                .map(Schema.CommandType::name)
                .toList();
        outline = new Outline(schema.tickRate(), typeNames(schema, false), typeNames(schema, true), timed);
        messages = new PackedMessages(schema, revision);
        view = new PackedView(schema, revision, outline);
    }

    /** Leaves each object with the values that it appeared with. That saves most of a load test's work. */
    public PackedProtocol skimming() {
        view.skim();
        return this;
    }

    @Override
    public Outline outline() {
        return outline;
    }

    @Override
    public long instanceId() {
        return instanceId;
    }

    @Override
    public Optional<Duration> rtt() {
        return view.rtt();
    }

    @Override
    public int maxTokenBytes() {
        return MAX_TOKEN_BYTES;
    }

    @Override
    public void prepare(Map<String, ?> join, boolean resumes, RandomGenerator random) {
        hello = messages.hello(join);
        if (!resumes) return;
        if (!isHeir) secret = base64(Greeting.secret(SECRET_BYTES, random));
        clientName = base64(Greeting.secret(CLIENT_NAME_BYTES, random));
    }

    @Override
    public boolean canTryAgain() {
        return !wasEverWelcomed || !secret.isEmpty();
    }

    @Override
    public Link.Request begin(Address address, Destination destination, String token) {
        isWelcomed = false;
        view.restart();
        List<String> offered = new ArrayList<>(List.of(Link.TICKWIRE));
        if (!token.isEmpty()) offered.add("auth." + base64(token.getBytes(UTF_8)));
        String purpose = wasEverWelcomed ? "resume" : isHeir ? "claim" : "join";
        if (!secret.isEmpty()) offered.add(purpose + "." + secret + "." + clientName + "." + attempts++);
        String query = wasEverWelcomed || isHeir ? destination.queryToReturn(instanceId) : destination.query();
        return new Link.Request(address, query, offered, hello);
    }

    @Override
    public Protocol heir() {
        PackedProtocol heir = new PackedProtocol(schema, revision);
        heir.isHeir = true;
        heir.secret = secret;
        heir.instanceId = instanceId;
        return heir;
    }

    @Override
    public @Nullable News receive(byte[] message, long nowMillis) {
        if (isWelcomed) return view.apply(message);
        instanceId = messages.readWelcome(message);
        isWelcomed = true;
        wasEverWelcomed = true;
        return null;
    }

    @Override
    public Supplier<byte[]> command(String name, Map<String, ?> params) {
        byte[] onOwnClock = messages.cmd(name, params);
        return () -> {
            if (view.linkStartTick() == 0) return onOwnClock;
            // Read back from the bytes, because the caller may have changed its map since.
            PackedMessages.Cmd cmd = messages.readCmd(onOwnClock);
            List<Field> fields = schema.commands().get(cmd.index()).fields();
            if (!Ticks.areAmong(fields)) return onOwnClock;
            return messages.cmd(name, Ticks.shift(fields, cmd.params(), -view.linkStartTick()));
        };
    }

    @Override
    public Supplier<byte[]> region(double minX, double minY, double maxX, double maxY) {
        throw new IllegalStateException("The packed wire has no regions. Call wire(Wire.CATALOG) on the builder.");
    }

    private static String base64(byte[] bytes) {
        return Base64.getUrlEncoder().withoutPadding().encodeToString(bytes);
    }

    private static List<String> typeNames(Schema schema, boolean ofEvents) {
        return schema.entities().stream()
                .filter(type -> type.event() == ofEvents)
                .map(Schema.EntityType::name)
                .toList();
    }
}
