package dev.tickwire.internal.model;

import dev.tickwire.Player;
import dev.tickwire.Sync;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** Finds the model for an object or event that a running game hands over. */
public final class Types {
    private final Map<Class<?>, ObjectModel> listed;
    private final Map<Class<?>, EventModel> events;
    private final Map<Class<?>, ObjectModel> found = new ConcurrentHashMap<>();
    private final boolean anyHides;
    private final Reach usualReach;

    Types(Map<Class<?>, ObjectModel> listed, Map<Class<?>, EventModel> events, Reach usualReach) {
        this.usualReach = usualReach;
        this.listed = Map.copyOf(listed);
        this.events = Map.copyOf(events);
        anyHides = listed.values().stream().anyMatch(ObjectModel::hides);
    }

    /** Returns that of the game's own view. */
    public Reach usualReach() {
        return usualReach;
    }

    /** Tells whether the objects of any type can be hidden. */
    public boolean anyHides() {
        return anyHides;
    }

    /** Returns the model of the object's class, or of the nearest superclass that the game lists. */
    public ObjectModel of(Object object) {
        return found.computeIfAbsent(object.getClass(), this::find);
    }

    public EventModel ofEvent(Record event) {
        EventModel model = events.get(event.getClass());
        if (model == null) {
            throw new IllegalArgumentException(
                    "%1$s is not an event of this game. Add events(%1$s.class) to its builder."
                            .formatted(event.getClass().getSimpleName()));
        }
        return model;
    }

    public Collection<EventModel> events() {
        return events.values();
    }

    /** Throws if no object of a class or interface could have a position. */
    public void requirePosition(Class<?> type) {
        boolean hasOne = listed.values().stream()
                .filter(model -> type.isInterface()
                        || type.isAssignableFrom(model.type())
                        || model.type().isAssignableFrom(type))
                .anyMatch(model -> model.position() != null);
        if (!hasOne) throw nowhere(type);
    }

    /** Returns the fields that place an object, or throws if it has none. */
    public ObjectModel.Position positionOf(Object object) {
        ObjectModel.Position position = of(object).position();
        if (position == null) throw nowhere(object.getClass());
        return position;
    }

    private static IllegalArgumentException nowhere(Class<?> type) {
        return new IllegalArgumentException(type.getSimpleName()
                + " has no position, so none is near anything. Mark two fields @Sync(as = X) and @Sync(as = Y).");
    }

    private ObjectModel find(Class<?> type) {
        String name = type.getSimpleName().isEmpty() ? type.getName() : type.getSimpleName();
        ObjectModel model = Reflection.lineage(type).stream()
                .map(listed::get)
                .filter(Objects::nonNull)
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException(
                        Player.class.isAssignableFrom(type)
                                ? name + " is not this game's player. Extend the class that its Instance<…> names."
                                : "%1$s is not an entity of this game. Add entities(%1$s.class) to its builder."
                                        .formatted(name)));
        Stream.<java.lang.reflect.Member>concat(
                        Reflection.fields(type).stream().filter(field -> field.isAnnotationPresent(Sync.class)),
                        Reflection.commands(type).stream())
                .filter(member -> !member.getDeclaringClass().isAssignableFrom(model.type()))
                .findFirst()
                .ifPresent(member -> {
                    throw new IllegalArgumentException(
                            "%1$s.%2$s is unknown to clients, which see a %1$s as a %3$s. Move it to %3$s%4$s."
                                    .formatted(
                                            name,
                                            member.getName(),
                                            model.type().getSimpleName(),
                                            model.typeIndex() == ObjectModel.NO_INDEX
                                                    ? ""
                                                    : ", or give the builder " + name));
                });
        for (Question question : List.of(Question.VISIBLE_TO, Question.EXTENT, Question.IMPORTANCE)) {
            boolean isMeant = question.isAnsweredBy(type) || question.isMissedBy(type);
            if (isMeant && !question.isAnsweredBy(model.type())) {
                throw new IllegalArgumentException(
                        "%1$s.%2$s would never be asked, because a %1$s is sent as a %3$s. Override `%4$s` in %3$s too."
                                .formatted(
                                        name, question.method(), model.type().getSimpleName(), question.signature()));
            }
        }
        return model;
    }
}
