package dev.tickwire.internal.client;

import static java.util.Objects.requireNonNull;

import dev.tickwire.client.Fields;
import dev.tickwire.client.GameObject;
import dev.tickwire.internal.wire.Schema;
import dev.tickwire.internal.wire.catalog.Catalog;
import dev.tickwire.internal.wire.catalog.CatalogMirror;
import dev.tickwire.internal.wire.catalog.CatalogMirror.Held;
import dev.tickwire.internal.wire.catalog.Hints;
import dev.tickwire.internal.wire.catalog.Position;
import dev.tickwire.internal.wire.catalog.Section;
import dev.tickwire.internal.wire.catalog.Tick;
import dev.tickwire.internal.wire.catalog.Track;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Follows a mirror's entities as immutable objects. Only one that has changed or is moving is made anew. */
final class CatalogObjects implements CatalogMirror.Listener {

    private final FieldShower shower;

    /** By netId, in the order in which they entered. The instance is not among them. */
    private final Map<Long, Followed> followed = new LinkedHashMap<>();

    private List<GameObject> gone = new ArrayList<>();
    private List<GameObject> events = new ArrayList<>();

    /** These two outlast a RESET, and stay as they last were if the server ever takes them away. */
    private @Nullable Followed instance;

    private @Nullable Followed own;
    private long nextKey;
    private boolean skims;

    /** The objects at one tick, the client's own player first, and the news since they were last shown. */
    record Shown(
            Fields instance,
            List<GameObject> all,
            List<GameObject> gone,
            List<GameObject> appeared,
            List<GameObject> events) {}

    private static final class Followed {
        Held held;
        Map<String, Object> ownerValues = Map.of();

        /** All but the position, or null if a field has changed. */
        @Nullable
        Map<String, Object> fields;

        double[] position = {};

        /** Null until it has been shown. */
        @Nullable
        ObjectValues last;

        Followed(Held held) {
            this.held = held;
        }
    }

    CatalogObjects(FieldShower shower) {
        this.shower = shower;
    }

    @Override
    public void resetting() {
        List.copyOf(followed.values()).forEach(object -> left(object.held));
    }

    @Override
    public void entered(Held entity) {
        if (entity.archetype().name().equals(Schema.INSTANCE)) {
            instance = new Followed(entity);
        } else if (own != null && own.held.netId() == entity.netId() && isPlayer(entity)) {
            own.held = entity;
            own.fields = null;
            followed.put(entity.netId(), own);
        } else {
            followed.put(entity.netId(), new Followed(entity));
        }
    }

    @Override
    public void changed(Held entity, int groupMask) {
        Followed object = followed.getOrDefault(entity.netId(), instance);
        if (object != null) object.fields = null;
    }

    @Override
    public void event(Tick.Event event) {
        Map<String, Object> fields = shower.show(List.of(event.type().section()), event.values());
        events.add(new ObjectValues(event.type().name(), nextKey++, fields));
    }

    @Override
    public void left(Held entity) {
        Followed object = followed.remove(entity.netId());
        if (object != null && object != own && object.last != null) gone.add(object.last);
    }

    /** Notes what SELF says. It changes nothing unless it names a player that is held. */
    void control(@Nullable Held entity, Map<String, Object> ownerValues) {
        if (entity == null || !isPlayer(entity)) return;
        Followed object = requireNonNull(followed.get(entity.netId()));
        if (own != null && own != object) {
            setOwnerValues(own, Map.of());
            if (own.last != null && followed.get(own.held.netId()) != own) gone.add(own.last);
        }
        own = object;
        setOwnerValues(object, ownerValues);
    }

    void skim() {
        skims = true;
    }

    boolean hasOwnPlayer() {
        return own != null;
    }

    boolean hasInstance() {
        return instance != null;
    }

    /** Returns zero if the server gives none. */
    long instanceId() {
        return instance != null && instance.held.values().get(Hints.INSTANCE_ID) instanceof Long id ? id : 0;
    }

    Shown show(long tick) {
        List<GameObject> all = new ArrayList<>(followed.size());
        List<GameObject> appeared = new ArrayList<>();
        all.add(show(requireNonNull(own), tick, appeared));
        for (Followed object : followed.values()) {
            if (object != own) all.add(show(object, tick, appeared));
        }
        Fields state =
                instance == null ? new Values(Schema.INSTANCE, Map.of()) : show(instance, tick, new ArrayList<>());
        Shown shown = new Shown(state, all, gone, appeared, events);
        gone = new ArrayList<>();
        events = new ArrayList<>();
        return shown;
    }

    private ObjectValues show(Followed object, long tick, List<GameObject> appeared) {
        ObjectValues last = object.last;
        if (skims && last != null) return last;
        double[] position = positionAt(tick, object.held);
        if (last != null && object.fields != null && Arrays.equals(position, object.position)) return last;
        if (object.fields == null) object.fields = fieldsOf(object);
        object.position = position;
        Map<String, Object> values = new TreeMap<>(object.fields);
        for (int axis = 0; axis < position.length; axis++) {
            Position.Axis named =
                    requireNonNull(object.held.archetype().position()).names().get(axis);
            values.putIfAbsent(
                    named.name(), named.whole() ? FieldShower.whole(Math.round(position[axis])) : position[axis]);
        }
        ObjectValues now =
                last == null ? new ObjectValues(object.held.archetype().name(), nextKey++, values) : last.with(values);
        if (last == null) appeared.add(now);
        object.last = now;
        return now;
    }

    private Map<String, Object> fieldsOf(Followed object) {
        Catalog.Archetype archetype = object.held.archetype();
        List<Section> sections = new ArrayList<>(List.of(archetype.enter()));
        archetype.groups().forEach(group -> sections.add(group.section()));
        archetype.ownerGroups().forEach(group -> sections.add(group.section()));
        Map<String, Object> values = new HashMap<>(object.held.values());
        values.putAll(object.ownerValues);
        values.remove(Hints.INSTANCE_ID);
        Map<String, Object> fields = shower.show(sections, values);
        fields.putIfAbsent("id", FieldShower.whole(object.held.netId()));
        return fields;
    }

    private static void setOwnerValues(Followed object, Map<String, Object> values) {
        if (!values.equals(object.ownerValues)) object.fields = null;
        object.ownerValues = values;
    }

    private static double[] positionAt(long tick, Held entity) {
        Track track = entity.track();
        double[] position = new double[track == null ? 0 : track.newest().position().length];
        if (track != null) track.sample(tick, 0, position, new double[position.length]);
        return position;
    }

    private static boolean isPlayer(Held entity) {
        return entity.archetype().name().equals(Schema.PLAYER);
    }
}
