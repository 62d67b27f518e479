package dev.tickwire.internal.model;

import dev.tickwire.Command;
import dev.tickwire.Past;
import dev.tickwire.internal.wire.Schema;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Reads the {@link Command} methods of a game's instance class. */
final class CommandReader {

    private CommandReader() {}

    /** Returns the commands in schema order. */
    static List<CommandModel> read(Class<?> instance, Class<?> player, FieldReader fieldReader, Faults faults) {
        List<CommandModel> commands = new ArrayList<>();
        Map<String, Method> byName = new HashMap<>();
        for (Method method : Reflection.commands(instance)) {
            String culprit = nameOf(method);
            Method first = byName.putIfAbsent(method.getName(), method);
            if (first != null) {
                if (!takes(first, instance).equals(takes(method, instance))) {
                    faults.add(culprit, "is two commands, and clients call one by its name", "Rename one");
                }
                continue;
            }
            faults.checkTypeName(culprit, method.getName());
            Command terms = method.getAnnotation(Command.class);
            checkTerms(culprit, terms, faults);
            List<Class<?>> takes = takes(method, instance);
            boolean looksBack = takes.size() > 1 && takes.get(takes.size() - 1) == Past.class;
            if (looksBack) takes = takes.subList(0, takes.size() - 1);
            boolean hasParams = takes.size() == 2 && takes.get(1).isRecord();
            if (Modifier.isStatic(method.getModifiers())
                    || method.getReturnType() != void.class
                    || !(takes.size() == 1 || hasParams)
                    || !takes.get(0).isAssignableFrom(player)) {
                faults.add(
                        culprit,
                        "is not shaped like a command",
                        "Declare it `void %1$s(%2$s player)` or `void %1$s(%2$s player, SomeRecord params)`, not static, and with any Past last"
                                .formatted(method.getName(), player.getSimpleName()));
            }
            faults.open(method, method.getDeclaringClass());
            RecordMapping params = hasParams ? readParams(takes.get(1), fieldReader, faults) : null;
            RecordMapping sent = params;
            if (looksBack) {
                RecordMapping time = fieldReader.readRecord(CommandModel.RenderTime.class);
                sent = params == null ? time : params.followedBy(time);
            }
            commands.add(new CommandModel(
                    method,
                    params,
                    sent,
                    terms.perSecond(),
                    terms.perTick(),
                    terms.latest(),
                    List.of(terms.roles()),
                    terms.spectators()));
        }
        return List.copyOf(commands);
    }

    private static void checkTerms(String culprit, Command terms, Faults faults) {
        if (!(terms.perSecond() > 0)) faults.add(culprit, "has perSecond = " + terms.perSecond(), "Give more than 0");
        if (terms.perTick() < 0 || terms.perTick() > Settings.COMMANDS_PER_TICK) {
            faults.add(culprit, "has perTick = " + terms.perTick(), "Give 1 to " + Settings.COMMANDS_PER_TICK);
        } else if (terms.perTick() > 0 && terms.latest()) {
            faults.add(culprit, "has perTick, which runs every one, and latest, which doesn't", "Keep one");
        }
    }

    private static RecordMapping readParams(Class<?> type, FieldReader fieldReader, Faults faults) {
        RecordMapping params = fieldReader.readRecord(type);
        faults.checkInput(type.getSimpleName(), params.codec());
        for (FieldModel field : params.fields()) {
            if (field.name().equals(Schema.RENDER_TICK) || field.name().equals(Schema.RENDER_PART)) {
                faults.add(
                        type.getSimpleName() + "." + field.name(),
                        "has a name that Tickwire gives to the time on a client's screen",
                        "Rename it, or take a Past as the command's last argument");
            }
        }
        return params;
    }

    /** Adds a fault for each command of a class that is not the instance's, where it would never be called. */
    static void forbid(Class<?> type, Class<?> instance, Faults faults) {
        for (Method method : Reflection.commands(type)) {
            faults.add(
                    nameOf(method),
                    "is a @Command outside the instance's class",
                    "Move it to " + instance.getSimpleName());
        }
    }

    private static List<Class<?>> takes(Method method, Class<?> instance) {
        return Arrays.stream(method.getGenericParameterTypes())
                .<Class<?>>map(type -> Objects.requireNonNullElse(Reflection.resolve(type, instance), Object.class))
                .toList();
    }

    private static String nameOf(Method method) {
        return method.getDeclaringClass().getSimpleName() + "." + method.getName();
    }
}
