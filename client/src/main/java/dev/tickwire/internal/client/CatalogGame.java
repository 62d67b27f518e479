package dev.tickwire.internal.client;

import dev.tickwire.internal.wire.ProtocolException;
import dev.tickwire.internal.wire.Schema;
import dev.tickwire.internal.wire.catalog.Catalog;
import dev.tickwire.internal.wire.catalog.Catalog.Archetype;
import dev.tickwire.internal.wire.catalog.Catalog.CommandType;
import dev.tickwire.internal.wire.catalog.CatalogField;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** A catalog, read as a Tickwire game. It never changes, so sessions share it. */
final class CatalogGame {
    final Catalog catalog;
    final long hash;
    final Outline outline;
    final boolean hasInstance;

    CatalogGame(Catalog catalog, long hash) {
        this.catalog = catalog;
        this.hash = hash;
        List<String> types = new ArrayList<>(
                catalog.archetypes().stream().map(Archetype::name).toList());
        if (!types.remove(Schema.PLAYER)) {
            throw ProtocolException.malformed("the catalog has no archetype named player, so there is none to play as");
        }
        hasInstance = types.remove(Schema.INSTANCE);
        int tickRate = (int) Math.max(1, Math.round(1e6 / catalog.tick().periodUs()));
        List<CommandType> timed = catalog.commands().stream()
                .filter(type -> Outline.isTimed(
                        type.section().fields().stream().map(CatalogField::name).toList()))
                .toList();
        outline = new Outline(tickRate, List.copyOf(types), names(catalog.events()), names(timed));
    }

    Optional<CommandType> findCommand(String name) {
        return catalog.commands().stream()
                .filter(type -> type.name().equals(name))
                .findAny();
    }

    CommandType command(String name) {
        return findCommand(name)
                .orElseThrow(() -> new IllegalArgumentException(
                        "%s has no command %s. Its commands are %s: those that are marked @Command."
                                .formatted(catalog.app().name(), name, names(catalog.commands()))));
    }

    private static List<String> names(List<? extends Catalog.Indexed> entries) {
        return entries.stream().map(Catalog.Indexed::name).toList();
    }
}
