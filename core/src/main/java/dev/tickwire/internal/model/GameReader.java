package dev.tickwire.internal.model;

import static java.util.Objects.requireNonNull;

import dev.tickwire.Command;
import dev.tickwire.Instance;
import dev.tickwire.Player;
import dev.tickwire.internal.wire.Codec;
import dev.tickwire.internal.wire.Field;
import dev.tickwire.internal.wire.Schema;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Reads a game's classes into its model, or into the list of all that is wrong with them. */
public final class GameReader {
    private static final Logger LOG = LoggerFactory.getLogger(GameReader.class);

    /** A catalog has 255 archetypes, of which the instance and the player are two. */
    private static final int MAX_ENTITY_TYPES = 253;

    private final Faults faults = new Faults();
    private final Settings settings;
    private final Class<?> instanceType;
    private final Class<?> playerType;
    private final Class<?> joinType;
    private final List<Class<?>> entityTypes;
    private final List<Class<?>> eventTypes;

    /** Stands in for a join record that can't be found, so that the rest is still checked. */
    private record NoJoin() {}

    public GameReader(Settings settings, Class<?> instanceType, Set<Class<?>> entities, Set<Class<?>> events) {
        this.settings = settings;
        this.instanceType = instanceType;
        settings.check(faults);
        Class<?> join = Reflection.resolve(Instance.class.getTypeParameters()[0], instanceType);
        Class<?> player = Reflection.resolve(Instance.class.getTypeParameters()[1], instanceType);
        if (join == null || !join.isRecord() || player == null) {
            faults.add(
                    instanceType.getSimpleName(),
                    "doesn't name its join record and player class",
                    "Extend Instance<YourJoin, YourPlayer>; the record may be empty");
        }
        this.joinType = join != null && join.isRecord() ? join : NoJoin.class;
        this.playerType = player == null ? Player.class : player;
        this.entityTypes = entities.stream().filter(this::isEntity).toList();
        boolean canQueue = Reflection.commands(instanceType).stream()
                .anyMatch(method -> method.getAnnotation(Command.class).perTick() > 0);
        Stream<Class<?>> ofLibrary =
                EventModel.OF_LIBRARY.stream().filter(type -> canQueue || type != EventModel.CommandBacklog.class);
        this.eventTypes =
                Stream.concat(ofLibrary, events.stream().filter(this::isEvent)).toList();
    }

    public GameModel read(Supplier<? extends Instance<?, ?>> factory, List<GridModel.Request> gridRequests) {
        List<Class<?>> spawnable =
                Stream.concat(Stream.of(playerType), entityTypes.stream()).toList();
        FieldReader fieldReader = new FieldReader(faults, spawnable);
        RecordMapping join = readJoin(fieldReader);
        ObjectReader instance = new ObjectReader(instanceType, fieldReader, faults);
        Map<Class<?>, ObjectReader> objects = new LinkedHashMap<>();
        for (Class<?> type : spawnable) {
            objects.put(type, new ObjectReader(type, fieldReader, faults));
            CommandReader.forbid(type, instanceType, faults);
        }
        if (Double.isFinite(settings.viewRadius())
                && !requireNonNull(objects.get(playerType)).declaresPosition()) {
            faults.add(
                    playerType.getSimpleName(),
                    "has no position for the view's radius to go around",
                    "Mark two fields @Sync(as = X) and @Sync(as = Y), or use View.everything()");
        }
        objects.forEach((type, reader) -> {
            if (Double.isFinite(settings.viewRadius()) && type != playerType && reader.hasIdleCoordinates()) {
                LOG.warn(
                        "Every player is sent every {}, since it has no position. For views to go by its x and y, mark them"
                                + " @Sync(as = X) and @Sync(as = Y). If it is meant for all, give them other names.",
                        type.getSimpleName());
            }
        });
        List<CommandModel> commands = CommandReader.read(instanceType, playerType, fieldReader, faults);
        List<Class<?>> named = inSchemaOrder();
        Map<Class<?>, EventModel> events = new HashMap<>();
        for (Class<?> type : eventTypes) {
            RecordMapping mapping = fieldReader.readRecord(type);
            events.put(type, new EventModel(named.indexOf(type), mapping, mapping.codec()));
        }
        Map<Class<?>, ObjectModel> models = new HashMap<>();
        objects.forEach((type, reader) -> models.put(type, reader.finish(named.indexOf(type), settings.tickRate())));
        List<GridModel> grids = GridModel.read(gridRequests, models, faults);
        List<StatModel> stats = StatModel.read(instanceType, playerType, entityTypes, faults);
        if (entityTypes.size() > MAX_ENTITY_TYPES) {
            faults.add(
                    "The game",
                    "has %d entity types".formatted(entityTypes.size()),
                    "Have %d at most".formatted(MAX_ENTITY_TYPES));
        }
        faults.throwIfAny(settings.name());

        ObjectModel instanceModel = instance.finish(ObjectModel.NO_INDEX, settings.tickRate());
        ObjectModel player = requireNonNull(models.get(playerType));
        Schema schema = new Schema(
                settings.name(),
                settings.tickRate(),
                settings.sendRate(),
                settings.budget().holdTicks(settings.tickRate(), settings.sendRate()),
                join.codec().fields(),
                instanceModel.describePublic(),
                player.describePublic(),
                player.describeOwners(),
                named.stream().map(type -> describe(type, models, events)).toList(),
                commands.stream().map(CommandModel::describe).toList());
        models.put(instanceType, instanceModel);
        List<ObjectModel> all = models.values().stream()
                .sorted(Comparator.comparing(ObjectModel::name))
                .toList();
        return new GameModel(
                settings,
                schema,
                factory,
                join,
                player,
                all,
                grids,
                stats,
                commands,
                new Types(models, events, new Reach(settings.viewRadius(), settings.regionWidth())));
    }

    private static Schema.EntityType describe(
            Class<?> type, Map<Class<?>, ObjectModel> entities, Map<Class<?>, EventModel> events) {
        EventModel event = events.get(type);
        List<Field> fields = event != null
                ? event.codec().fields()
                : requireNonNull(entities.get(type)).describePublic();
        return new Schema.EntityType(type.getSimpleName(), event != null, fields);
    }

    private RecordMapping readJoin(FieldReader fieldReader) {
        RecordMapping join = fieldReader.readRecord(joinType);
        faults.checkInput(joinType.getSimpleName(), join.codec());
        for (Field field : join.codec().fields()) {
            if (field.codec().contains(Codec.Tick.class) || field.codec().contains(Codec.Ref.class)) {
                faults.add(
                        joinType.getSimpleName() + "." + field.name(),
                        "holds a tick or an entity, and a client knows of neither before it joins",
                        "Send it in a command instead");
            }
        }
        return join;
    }

    /** Returns the entity and event classes, which share one list and so one set of names. */
    private List<Class<?>> inSchemaOrder() {
        Map<String, Class<?>> byName = new TreeMap<>();
        Stream.concat(eventTypes.stream(), entityTypes.stream()).forEach(type -> {
            String name = type.getSimpleName();
            faults.checkTypeName(type.getName(), name);
            Class<?> other = byName.putIfAbsent(name, type);
            if (name.isEmpty()) {
                faults.add(type.getName(), "has no name for clients to know it by", "Declare it as a named class");
            } else if (name.equals(Schema.PLAYER)
                    || name.equals(Schema.INSTANCE)
                    || EventModel.OF_LIBRARY.stream()
                            .anyMatch(own -> own != type && own.getSimpleName().equals(name))) {
                faults.add(type.getName(), "has a name that Tickwire uses itself", "Rename it");
            } else if (other != null) {
                faults.add(type.getName(), "has the same simple name as " + other.getName(), "Rename one");
            }
        });
        return List.copyOf(byName.values());
    }

    private boolean isEntity(Class<?> type) {
        if (!Player.class.isAssignableFrom(type) && !type.isAssignableFrom(Player.class)) return true;
        faults.add(
                type.getSimpleName(),
                "can't be an entity type, since Instance<…> already names the player",
                "Remove it from entities()");
        return false;
    }

    private boolean isEvent(Class<?> type) {
        if (!type.isRecord()) faults.add(type.getSimpleName(), "is not a record", "Give events() your own records");
        return type.isRecord();
    }
}
