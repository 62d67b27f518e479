package dev.tickwire.acceptance.crosslanguage;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tickwire.acceptance.crosslanguage.Type.Axis;
import dev.tickwire.acceptance.crosslanguage.Type.Bool;
import dev.tickwire.acceptance.crosslanguage.Type.Bounds;
import dev.tickwire.acceptance.crosslanguage.Type.Bytes;
import dev.tickwire.acceptance.crosslanguage.Type.Choice;
import dev.tickwire.acceptance.crosslanguage.Type.Int;
import dev.tickwire.acceptance.crosslanguage.Type.ListOf;
import dev.tickwire.acceptance.crosslanguage.Type.MapOf;
import dev.tickwire.acceptance.crosslanguage.Type.Maybe;
import dev.tickwire.acceptance.crosslanguage.Type.Member;
import dev.tickwire.acceptance.crosslanguage.Type.Real;
import dev.tickwire.acceptance.crosslanguage.Type.Ref;
import dev.tickwire.acceptance.crosslanguage.Type.Rotation;
import dev.tickwire.acceptance.crosslanguage.Type.Since;
import dev.tickwire.acceptance.crosslanguage.Type.Speed;
import dev.tickwire.acceptance.crosslanguage.Type.Struct;
import dev.tickwire.acceptance.crosslanguage.Type.Text;
import dev.tickwire.acceptance.crosslanguage.Type.Tick;
import dev.tickwire.acceptance.crosslanguage.Type.Tuned;
import dev.tickwire.acceptance.crosslanguage.Type.Vector;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import javax.tools.ToolProvider;

/** Writes a blueprint as the Java that a game's author would, and compiles it. */
final class GameSource {
    private GameSource() {}

    /** Returns the loader of the games' classes. Their sources stay in the folder, to be read after a failure. */
    static URLClassLoader compile(List<Blueprint> games, Path folder) throws IOException {
        Files.createDirectories(folder);
        List<String> arguments = new ArrayList<>(List.of("-proc:none", "-encoding", "UTF-8", "-d", folder.toString()));
        for (Blueprint game : games) {
            arguments.add(Files.writeString(folder.resolve(game.name() + ".java"), of(game))
                    .toString());
        }
        ByteArrayOutputStream log = new ByteArrayOutputStream();
        int status = ToolProvider.getSystemJavaCompiler().run(null, log, log, arguments.toArray(String[]::new));
        assertThat(status).as("javac said: %s", log.toString(UTF_8)).isZero();
        return new URLClassLoader(new URL[] {folder.toUri().toURL()}, GameSource.class.getClassLoader());
    }

    private static String of(Blueprint game) {
        StringBuilder body = new StringBuilder(fields(game.instance(), "    "));
        body.append(objectClass(game.player(), "Player"));
        for (Struct entity : game.entities()) body.append(objectClass(entity, "Entity"));
        game.types()
                .filter(type -> type != game.instance()
                        && type != game.player()
                        && !game.entities().contains(type))
                .forEach(type -> body.append(declaration(type)));
        for (Struct command : game.commands()) body.append(command(command, game.player()));
        return """
                import dev.tickwire.*;
                import dev.tickwire.math.*;
                import java.util.List;
                import java.util.Map;
                import org.jspecify.annotations.Nullable;

                public final class %1$s extends %2$s<%1$s.%3$s, %1$s.%4$s> {
                %5$s
                    public static Game define(java.util.function.Supplier<%1$s> factory) {
                        return Game.builder("%1$s", %1$s.class, factory)
                                .entities(%6$s).events(%7$s)
                                .tickRate(%8$s).sendRate(%9$s).view(%10$s)
                                .build();
                    }
                }
                """.formatted(
                        game.name(),
                        Puppet.class.getName(),
                        game.join().name(),
                        game.player().name(),
                        body,
                        classes(game.entities()),
                        classes(game.events()),
                        game.tickRate(),
                        game.sendRate(),
                        Double.isFinite(game.radius()) ? "View.radius(" + game.radius() + ")" : "View.everything()");
    }

    private static String classes(List<Struct> structs) {
        return structs.stream().map(struct -> struct.name() + ".class").collect(joining(", "));
    }

    private static String command(Struct params, Struct player) {
        String method = params.members().isEmpty()
                ? "    @Command void %1$s(%2$s sender) { heard(sender, new %1$s()); }\n"
                : "    @Command void %1$s(%2$s sender, %1$s params) { heard(sender, params); }\n";
        return method.formatted(params.name(), player.name());
    }

    private static String objectClass(Struct object, String parent) {
        return "    public static final class %s extends %s {\n%s    }\n"
                .formatted(object.name(), parent, fields(object, "        "));
    }

    private static String fields(Struct object, String indent) {
        StringBuilder text = new StringBuilder();
        for (Member member : object.members()) {
            String type = javaType(member.type(), false);
            text.append(indent).append(annotations(member, true)).append("public ");
            // An array's element is a zero of any type, and no constant, so the test can still set the field once.
            text.append(
                    member.isFinal()
                            ? "final %s %s = (new %s[1]%s)[0];\n"
                                    .formatted(
                                            type,
                                            member.name(),
                                            type.replaceAll("@Nullable |<.*|\\[]", ""),
                                            type.endsWith("[]") ? "[]" : "")
                            : "%s %s;\n".formatted(type, member.name()));
        }
        return text.toString();
    }

    private static String declaration(Type type) {
        if (type instanceof Choice choice) {
            return "    public enum %s { %s }\n".formatted(choice.name(), String.join(", ", choice.values()));
        }
        if (!(type instanceof Struct record)) return "";
        String components = record.members().stream()
                .map(member -> annotations(member, false) + javaType(member.type(), false) + " " + member.name())
                .collect(joining(", "));
        return "    public record %s(%s) {}\n".formatted(record.name(), components);
    }

    private static String annotations(Member member, boolean isField) {
        Type leaf = member.type();
        String role = "PLAIN";
        List<String> caps = new ArrayList<>();
        if (leaf instanceof Maybe maybe) leaf = maybe.present();
        if (leaf instanceof ListOf list) caps.add("items = " + list.maxItems());
        if (leaf instanceof MapOf map) caps.add("items = " + map.maxItems());
        leaf = innermost(leaf);
        StringBuilder text = new StringBuilder();
        if (leaf instanceof Tuned tuned) {
            text.append("@Catalog(codec = Catalog.Codec.%s, bits = %d) ".formatted(tuned.codec(), tuned.bits()));
            leaf = tuned.plain();
        }
        if (leaf instanceof Vector vector) leaf = new Real(false, vector.range(), false);
        if (leaf instanceof Axis axis) {
            role = axis.role();
            leaf = axis.number();
        }
        if (leaf instanceof Speed speed) {
            role = speed.role();
            leaf = speed.number();
        }
        if (leaf instanceof Since) role = "SINCE";
        if (leaf instanceof Tick) role = "TICK";
        if (leaf instanceof Real real && real.isAngle()) role = "ANGLE";
        if (leaf instanceof Text string) caps.add("bytes = " + string.maxBytes());
        if (leaf instanceof Bytes bytes) caps.add("bytes = " + bytes.maxBytes());

        if (isField || !role.equals("PLAIN")) {
            text.append("@Sync(as = Sync.Role.%s%s) "
                    .formatted(role, member.forOwner() ? ", to = Sync.Audience.OWNER" : ""));
        }
        if (leaf instanceof Int whole && whole.range() != null) {
            text.append("@Range(min = %s, max = %s) "
                    .formatted(whole.range().min(), whole.range().max()));
        }
        if (leaf instanceof Real real && real.range() != null) {
            Bounds range = real.range();
            text.append(
                    "@Range(min = %s, max = %s, decimals = %s) ".formatted(range.min(), range.max(), range.decimals()));
        }
        if (!caps.isEmpty()) text.append("@MaxSize(%s) ".formatted(String.join(", ", caps)));
        return text.toString();
    }

    private static Type innermost(Type type) {
        if (type instanceof ListOf list) return innermost(list.item());
        if (type instanceof MapOf map) return innermost(map.value());
        return type instanceof Maybe maybe ? innermost(maybe.present()) : type;
    }

    private static String javaType(Type type, boolean boxed) {
        if (type instanceof Bool) return boxed ? "Boolean" : "boolean";
        if (type instanceof Int) return boxed ? "Integer" : "int";
        if (type instanceof Real real && real.isFloat()) return boxed ? "Float" : "float";
        if (type instanceof Real) return boxed ? "Double" : "double";
        if (type instanceof Speed speed) return javaType(speed.number(), boxed);
        if (type instanceof Tick || type instanceof Since) return boxed ? "Long" : "long";
        if (type instanceof Axis axis) return javaType(axis.number(), boxed);
        if (type instanceof Tuned tuned) return javaType(tuned.plain(), boxed);
        if (type instanceof Vector vector) return "Vec" + vector.axes();
        if (type instanceof Rotation) return "Quat";
        if (type instanceof Text) return "String";
        if (type instanceof Bytes) return "byte[]";
        if (type instanceof Choice choice) return choice.name();
        if (type instanceof Ref ref) return ref.target();
        if (type instanceof ListOf list) return "List<" + javaType(list.item(), true) + ">";
        if (type instanceof Maybe maybe) {
            return maybe.present() instanceof Bytes
                    ? "byte @Nullable []"
                    : "@Nullable " + javaType(maybe.present(), true);
        }
        if (type instanceof MapOf map) {
            String key = annotations(new Member("key", map.key(), false, false), false) + javaType(map.key(), true);
            return "Map<%s, %s>".formatted(key, javaType(map.value(), true));
        }
        return ((Struct) type).name();
    }
}
