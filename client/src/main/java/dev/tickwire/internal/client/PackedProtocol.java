package dev.tickwire.internal.client;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.tickwire.client.GameObject;
import dev.tickwire.client.Outcome;
import dev.tickwire.internal.wire.Field;
import dev.tickwire.internal.wire.Schema;
import dev.tickwire.internal.wire.packed.PackedMessages;
import dev.tickwire.internal.wire.packed.PackedMirror;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The packed wire: turns its updates into immutable views. */
public final class PackedProtocol implements Protocol {
    private static final int MAX_TOKEN_BYTES = 4096;

    private final Outline outline;
    private final byte[] token;
    private final PackedMessages messages;
    private final PackedMirror packed;
    private final IdentityHashMap<PackedMirror.Held, ObjectValues> shown = new IdentityHashMap<>();
    private final Map<String, PackedShower> showers = new HashMap<>();
    private volatile Optional<Duration> rtt = Optional.empty();
    private boolean welcomed;
    private volatile long instanceId;
    private long nextKey;

    /** The token is empty if there is none. */
    public PackedProtocol(Schema schema, String token) {
        Greeting.requireWithin(MAX_TOKEN_BYTES, "token", token);
        List<String> timed = schema.commands().stream()
                .filter(type ->
                        Outline.isTimed(type.fields().stream().map(Field::name).toList()))
                .map(Schema.CommandType::name)
                .toList();
        this.outline = new Outline(schema.tickRate(), typeNames(schema, false), typeNames(schema, true), timed);
        showers.put(Schema.INSTANCE, new PackedShower(schema.instance(), schema.tickRate()));
        showers.put(Schema.PLAYER, new PackedShower(schema.ownPlayer(), schema.tickRate()));
        for (Schema.EntityType type : schema.entities())
            showers.put(type.name(), new PackedShower(type.fields(), schema.tickRate()));
        this.token = token.getBytes(UTF_8);
        this.messages = new PackedMessages(schema);
        this.packed = new PackedMirror(schema);
    }

    @Override
    public List<String> subprotocols() {
        if (token.length == 0) return List.of();
        return List.of(
                "tickwire", "auth." + Base64.getUrlEncoder().withoutPadding().encodeToString(token));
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
        return rtt;
    }

    @Override
    public byte[] hello(Map<String, ?> join) {
        return messages.hello(join);
    }

    @Override
    public @Nullable News receive(byte[] message) {
        if (!welcomed) {
            instanceId = messages.readWelcome(message);
            welcomed = true;
            return null;
        }
        PackedMirror.Turnover turnover = packed.apply(message);
        return packed.isSeated() ? update(turnover) : null;
    }

    @Override
    public Supplier<byte[]> command(String name, Map<String, ?> params) {
        byte[] message = messages.cmd(name, params);
        return () -> message;
    }

    @Override
    public Supplier<byte[]> region(double minX, double minY, double maxX, double maxY) {
        throw new IllegalStateException("The packed wire has no regions. Call wire(Wire.CATALOG) on the builder.");
    }

    private Update update(PackedMirror.Turnover turnover) {
        List<GameObject> gone = new ArrayList<>();
        for (PackedMirror.Held held : turnover.gone()) {
            ObjectValues last = requireNonNull(shown.remove(held));
            if (!held.isEvent()) gone.add(last);
        }
        List<GameObject> appeared = new ArrayList<>();
        List<GameObject> events = new ArrayList<>();
        for (PackedMirror.Held held : turnover.appeared()) (held.isEvent() ? events : appeared).add(show(held));
        Map<Integer, Outcome> refusals = new HashMap<>();
        LibraryEvents library = new LibraryEvents(events);
        rtt = library.roundTrip().or(() -> rtt);
        library.reasons()
                .forEach((command, reason) -> refusals.put(command, new Result(Outcome.Status.REFUSED, 0, reason)));
        return new Update(view(), packed.ack(), refusals, gone, appeared, library.forListeners(), List.of());
    }

    private View view() {
        List<PackedMirror.Held> all = packed.objects();
        List<GameObject> objects = new ArrayList<>(all.size());
        for (PackedMirror.Held held : all.subList(1, all.size())) {
            if (!held.isEvent()) objects.add(show(held));
        }
        return View.of(packed.tick(), show(all.get(0)), objects, outline, null);
    }

    private ObjectValues show(PackedMirror.Held held) {
        ObjectValues last = shown.get(held);
        Map<String, Object> values = requireNonNull(showers.get(held.type())).show(held.values(), packed.tick());
        ObjectValues now = last == null ? new ObjectValues(held.type(), nextKey++, values) : last.with(values);
        shown.put(held, now);
        return now;
    }

    private static List<String> typeNames(Schema schema, boolean ofEvents) {
        return schema.entities().stream()
                .filter(type -> type.event() == ofEvents)
                .map(Schema.EntityType::name)
                .toList();
    }
}
