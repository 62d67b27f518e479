package dev.tickwire.internal.client;

import static java.util.Objects.requireNonNull;

import dev.tickwire.client.GameObject;
import dev.tickwire.client.Outcome;
import dev.tickwire.internal.wire.Schema;
import dev.tickwire.internal.wire.packed.PackedMirror;
import dev.tickwire.internal.wire.packed.PackedMirror.Held;
import dev.tickwire.internal.wire.packed.Revision;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Turns the packed wire's updates into immutable views. Each link has a clock of its own, and the views have one. */
final class PackedView {
    private final Schema schema;
    private final Revision revision;
    private final Outline outline;
    private final Map<String, PackedShower> showers = new HashMap<>();
    private final IdentityHashMap<Held, ObjectValues> shown = new IdentityHashMap<>();
    private PackedMirror mirror;

    /** The instance, the client's own player and then the rest, as of the last view. */
    private List<ObjectValues> objects = List.of();

    private long tick;
    private long linkStartTick;
    private long nextKey;
    private boolean skims;
    private volatile Optional<Duration> rtt = Optional.empty();

    PackedView(Schema schema, Revision revision, Outline outline) {
        this.revision = revision;
        this.schema = schema;
        this.outline = outline;
        mirror = PackedMirror.of(schema, revision);
        showers.put(Schema.INSTANCE, new PackedShower(schema.instance(), schema.tickRate()));
        showers.put(Schema.PLAYER, new PackedShower(schema.ownPlayer(), schema.tickRate()));
        for (Schema.EntityType type : schema.entities())
            showers.put(type.name(), new PackedShower(type.fields(), schema.tickRate()));
    }

    void skim() {
        skims = true;
    }

    /** Readies this for a new link, whose view starts empty. */
    void restart() {
        mirror = PackedMirror.of(schema, revision);
        shown.clear();
    }

    /** Returns when the link's clock began, on the views' clock. It is known from the link's first state. */
    long linkStartTick() {
        return linkStartTick;
    }

    Optional<Duration> rtt() {
        return rtt;
    }

    /** Returns null until the client's own player has appeared on this link. */
    @Nullable
    Update apply(byte[] update) {
        boolean isFirst = !mirror.isSeated();
        PackedMirror.Turnover turnover = mirror.apply(update);
        if (!mirror.isSeated()) return null;
        if (skims) mirror.skipChanges();
        List<GameObject> gone = isFirst ? carryOver(turnover.appeared()) : new ArrayList<>();
        for (Held held : turnover.gone()) {
            ObjectValues last = requireNonNull(shown.remove(held));
            if (!held.isEvent()) gone.add(last);
        }
        List<GameObject> appeared = new ArrayList<>();
        List<GameObject> events = new ArrayList<>();
        for (Held held : turnover.appeared()) {
            if (!shown.containsKey(held)) (held.isEvent() ? events : appeared).add(show(held));
        }
        LibraryEvents library = new LibraryEvents(events);
        rtt = library.roundTrip().or(() -> rtt);
        return new Update(view(), mirror.ack(), refusals(library), gone, appeared, library.forListeners(), List.of());
    }

    /** Takes the clock, the instance and the client's own player on to a new link, and returns the objects left behind. */
    private List<GameObject> carryOver(List<Held> appeared) {
        // A server that doesn't say where the clock began leaves a gap of unknown length, which counts as none.
        linkStartTick = tick;
        for (Held held : appeared) {
            if (held.type().equals(Schema.SEAT_RESUMED) && held.values().get("clockZero") instanceof Integer zero)
                linkStartTick = -(long) zero;
        }
        if (objects.isEmpty()) return new ArrayList<>();
        for (int netId = 0; netId < 2; netId++) shown.put(mirror.objects().get(netId), objects.get(netId));
        return new ArrayList<>(objects.subList(2, objects.size()));
    }

    private Map<Integer, Outcome> refusals(LibraryEvents library) {
        Map<Integer, String> reasons = new HashMap<>(library.reasons());
        library.missedRefusals()
                .forEach((ago, missed) -> reasons.put((mirror.ack() - 1 - ago) & 0xff, missed.reason()));
        Map<Integer, Outcome> refusals = new HashMap<>();
        reasons.forEach((command, reason) -> refusals.put(command, new Result(Outcome.Status.REFUSED, 0, reason)));
        return refusals;
    }

    private FrozenView view() {
        tick = linkStartTick + mirror.tick();
        objects = new ArrayList<>(mirror.objects().size());
        for (Held held : mirror.objects()) {
            if (!held.isEvent()) objects.add(show(held));
        }
        return FrozenView.of(tick, objects.get(0), objects.subList(1, objects.size()), outline, null);
    }

    private ObjectValues show(Held held) {
        ObjectValues last = shown.get(held);
        if (skims && last != null) return last;
        Map<String, Object> values =
                requireNonNull(showers.get(held.type())).show(held.values(), mirror.tick(), linkStartTick);
        ObjectValues now = last == null ? new ObjectValues(held.type(), nextKey++, values) : last.with(values);
        shown.put(held, now);
        return now;
    }
}
