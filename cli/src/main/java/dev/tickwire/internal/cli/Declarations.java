package dev.tickwire.internal.cli;

import dev.tickwire.client.Wire;
import dev.tickwire.internal.wire.Codec;
import dev.tickwire.internal.wire.Field;
import dev.tickwire.internal.wire.Holds;
import dev.tickwire.internal.wire.Schema;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Writes a client's types. The file names no global type, and reaches the runtime's through a namespace, so a game's
 * own {@code Promise} or {@code Record} hides nothing that it needs.
 */
final class Declarations {
    private static final List<String> RUNTIME_TYPES =
            List.of("Bytes", "Closing", "JoinError", "ConnectOptions", "Listing", "Outcome", "Status", "Unsubscribe");
    private static final List<String> FIXED_TYPES = List.of(
            "Client",
            "GameView",
            "GuessView",
            "Shape",
            "Join",
            "Instance",
            "Player",
            "Owner",
            "Me",
            "Entities",
            "Events",
            "Commands",
            "CatalogClient",
            "CatalogOptions",
            "Grid");

    private static final String HEAD = """
            // Written by `tickwire generate`. To change it, change the game and generate again.

            import type * as tickwire from "./tickwire.js";

            export type { %s } from "./tickwire.js";

            %s
            /** A seat in one instance of the game. */
            export type Client = tickwire.Client<Shape>;

            /** What one player sees. */
            export type GameView = tickwire.GameView<Shape>;

            /** What a guess sees, and writes to. */
            export type GuessView = tickwire.GuessView<Shape>;

            /** The client's own player. */
            export type Me = Player & Owner;

            /** All of the game's types. */
            export interface Shape {
              join: Join;
              instance: Instance;
              player: Player;
              owner: Owner;
              entities: Entities;
              events: Events;
              commands: Commands;
            }
            """;

    /** All of {@code link-simulator.d.ts}. */
    static final String SIMULATOR = """
            // Written by `tickwire generate`.

            import type * as tickwire from "./tickwire.js";

            export type { LinkSettings } from "./tickwire.js";

            /** A bad link for development: `connect(join, { WebSocket: link.WebSocket })`. */
            export declare const LinkSimulator: new (options?: tickwire.LinkOptions) => LinkSimulator;
            export type LinkSimulator = tickwire.LinkSimulator;
            """;

    private static final String PACKED = """
            /** Takes a seat, and resolves once the first update has arrived. */
            export declare const connect: tickwire.Connect<Shape>;

            /** The game's `schema.json`, without its `typeName` keys. */
            export declare const schema: {
              readonly game: %s;
              readonly tickRate: %s;
              readonly sendRate: %s;
              readonly [table: string]: unknown;
            };
            """;

    private static final String CATALOG = """
            export type { CatalogOptions, Grid } from "./tickwire.js";

            /** Takes a seat on the catalog wire, and resolves once the first update has arrived. */
            export declare const connect: tickwire.Connect<Shape, tickwire.CatalogOptions, CatalogClient>;

            /** A `Client`, with what only the catalog wire has. */
            export type CatalogClient = tickwire.CatalogClient<Shape>;
            """;

    private final TypeNames names = new TypeNames(
            Stream.concat(RUNTIME_TYPES.stream(), FIXED_TYPES.stream()).toList());
    private final List<String> blocks = new ArrayList<>();
    private final Map<List<String>, String> declared = new HashMap<>();

    /** A client can only read what the server sends, and builds what it sends itself. */
    private enum Direction {
        RECEIVED,
        SENT
    }

    private Declarations() {}

    static String of(Schema schema, Wire wire) {
        return new Declarations().write(PageSchema.of(schema), wire);
    }

    private String write(Schema schema, Wire wire) {
        String connect = wire == Wire.PACKED
                ? PACKED.formatted(TypeNames.literal(schema.game()), schema.tickRate(), schema.sendRate())
                : CATALOG;
        blocks.add(HEAD.formatted(String.join(", ", RUNTIME_TYPES), connect));
        // The game's own names are claimed first, so that no name made up for a field or command takes one.
        Map<Schema.EntityType, String> types = new LinkedHashMap<>();
        for (Schema.EntityType type : schema.entities()) {
            types.put(type, names.claim(type.name(), type.event() ? "Event" : "Entity"));
        }
        declare("What a client gives when it joins.", "Join", schema.join(), Direction.SENT);
        declare("The instance's own state.", "Instance", schema.instance(), Direction.RECEIVED);
        declare("What is seen of every player.", "Player", schema.player(), Direction.RECEIVED);
        declare("The fields that only a player's owner is sent.", "Owner", schema.owner(), Direction.RECEIVED);
        declareTypes("Entity types by name.", "Entities", types, false);
        declareTypes("Event types by name.", "Events", types, true);
        declareCommands(schema.commands());
        return String.join("\n", blocks);
    }

    private void declareTypes(String doc, String name, Map<Schema.EntityType, String> types, boolean events) {
        int place = blocks.size();
        StringBuilder members = new StringBuilder();
        types.forEach((type, typeName) -> {
            if (type.event() != events) return;
            members.append(member(TypeNames.key(type.name()), typeName));
            declare(events ? "An event." : "An entity.", typeName, type.fields(), Direction.RECEIVED);
        });
        blocks.add(place, anInterface(doc, name, members));
    }

    private void declareCommands(List<Schema.CommandType> commands) {
        int place = blocks.size();
        StringBuilder members = new StringBuilder();
        for (Schema.CommandType command : commands) {
            String type = "undefined";
            if (!command.fields().isEmpty()) {
                type = names.claim(command.name() + " params", "Type");
                declare("A command's params.", type, command.fields(), Direction.SENT);
            }
            members.append(member(TypeNames.key(command.name()), type));
        }
        blocks.add(place, anInterface("Each command's params by its name.", "Commands", members));
    }

    /** The types of its enums and records follow it. */
    private void declare(String doc, String name, List<Field> fields, Direction direction) {
        int place = blocks.size();
        blocks.add(place, anInterface(doc, name, membersOf(name, fields, direction, true)));
    }

    private String membersOf(String owner, List<Field> fields, Direction direction, boolean hasNotes) {
        StringBuilder members = new StringBuilder();
        for (Field field : fields) {
            String note = hasNotes ? FieldNotes.of(field, fields) : "";
            if (!note.isEmpty()) members.append("  /** ").append(note).append(" */\n");
            String type = typeOf(field.codec(), owner + " " + field.name(), direction);
            String key = TypeNames.key(field.name());
            if (direction == Direction.RECEIVED) key = "readonly " + key;
            else if (isNullable(field.codec())) key += "?";
            members.append(member(key, type));
        }
        return members.toString();
    }

    private String enumOf(Codec.Choice choice, String words) {
        String wanted = choice.typeName().isEmpty() ? words : choice.typeName();
        String union = choice.values().stream().map(TypeNames::literal).collect(Collectors.joining(" | "));
        return once(wanted, "Enum", union, name -> "export type " + name + " = " + union + ";\n");
    }

    /** One type serves both ways, unless a page may send it more loosely than it is given it. */
    private String recordOf(Codec.RecordOf record, String words, Direction direction) {
        boolean isNamed = !record.typeName().isEmpty();
        boolean isInput = direction == Direction.SENT && record.anyPart(Declarations::isLoose);
        String wanted = !isNamed ? words : record.typeName() + (isInput ? " input" : "");
        Direction way = isInput ? Direction.SENT : Direction.RECEIVED;
        // A vector's range is that of the field which holds it, so its parts have no note that is true of all.
        String members = membersOf(wanted, record.fields(), way, !FieldNotes.isVector(record));
        return once(wanted, "Record", members, name -> anInterface("", name, members));
    }

    /** Declares a type unless one with that name and body is there already, and returns its name. */
    private String once(String words, String kind, String body, UnaryOperator<String> declaration) {
        return declared.computeIfAbsent(List.of(words, body), key -> {
            String name = names.claim(words, kind);
            blocks.add(declaration.apply(name));
            return name;
        });
    }

    private String typeOf(Codec codec, String words, Direction direction) {
        if (codec instanceof Codec.Bool) return "boolean";
        if (codec instanceof Codec.Text) return "string";
        if (codec instanceof Codec.Bytes) return "tickwire.Bytes";
        if (codec instanceof Codec.ListOf list) {
            return switch (list.holds()) {
                case NULLABLE -> typeOf(list.item(), words, direction) + " | null";
                case MAP -> mapOf(list, words, direction);
                case ITEMS -> {
                    String item = typeOf(list.item(), words + " item", direction);
                    yield "readonly " + (list.item() instanceof Codec.ListOf ? "(" + item + ")" : item) + "[]";
                }
            };
        }
        if (codec instanceof Codec.Choice choice) return enumOf(choice, words);
        if (codec instanceof Codec.RecordOf record) return recordOf(record, words, direction);
        return "number";
    }

    private String mapOf(Codec.ListOf map, String words, Direction direction) {
        Codec key = map.key().codec();
        boolean takesObject = direction == Direction.SENT && (key instanceof Codec.Text || key instanceof Codec.Choice);
        return "tickwire.%s<%s, %s>"
                .formatted(
                        takesObject ? "MapOrObject" : "MapOf",
                        typeOf(key, words + " key", direction),
                        typeOf(map.value().codec(), words + " value", direction));
    }

    private static boolean isNullable(Codec codec) {
        return codec instanceof Codec.ListOf list && list.holds() == Holds.NULLABLE;
    }

    private static boolean isLoose(Codec codec) {
        return codec instanceof Codec.ListOf list && list.holds() != Holds.ITEMS;
    }

    private static String member(String key, String type) {
        return "  " + key + ": " + type + ";\n";
    }

    private static String anInterface(String doc, String name, CharSequence members) {
        return (doc.isEmpty() ? "" : "/** " + doc + " */\n") + "export interface " + name
                + (members.isEmpty() ? " {}\n" : " {\n" + members + "}\n");
    }
}
