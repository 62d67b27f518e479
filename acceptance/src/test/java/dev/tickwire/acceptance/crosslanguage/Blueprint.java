package dev.tickwire.acceptance.crosslanguage;

import static java.util.stream.Collectors.toSet;

import dev.tickwire.acceptance.crosslanguage.Type.Ref;
import dev.tickwire.acceptance.crosslanguage.Type.Struct;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A random game's definition. Its instance's name is also its class's, and each command is named for its params.
 *
 * @param radius infinite for a view of everything
 */
record Blueprint(
        Struct instance,
        Struct join,
        Struct player,
        List<Struct> entities,
        List<Struct> events,
        List<Struct> commands,
        int tickRate,
        int sendRate,
        double radius) {

    String name() {
        return instance.name();
    }

    /** Returns the declaration of what clients call by a name. */
    Struct objectType(String name) {
        if (name.equals("instance")) return instance;
        return entities.stream()
                .filter(type -> type.name().equals(name))
                .findAny()
                .orElse(player);
    }

    /** Returns every type in the game, each once. */
    Stream<Type> types() {
        return Stream.of(List.of(instance, join, player), entities, events, commands)
                .flatMap(List::stream)
                .flatMap(Type::withParts)
                .distinct();
    }

    /** Returns the names of the classes whose objects have an id, because some field can refer to them. */
    Set<String> referable() {
        Set<Type> types = types().collect(toSet());
        return Stream.concat(Stream.of(player), entities.stream())
                .map(Struct::name)
                .filter(name -> types.contains(new Ref(name)) || types.contains(new Ref(Ref.ANY)))
                .collect(toSet());
    }
}
