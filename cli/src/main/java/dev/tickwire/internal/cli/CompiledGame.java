package dev.tickwire.internal.cli;

import dev.tickwire.Game;
import dev.tickwire.internal.Bridge;
import dev.tickwire.internal.model.GameModel;
import java.io.File;
import java.io.IOException;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gets a game from its compiled classes, by running the code that builds its {@link Game}. */
final class CompiledGame {
    private CompiledGame() {}

    /** The source is {@code CLASS} or {@code CLASS#MEMBER}. The class path adds to that of the running program. */
    static GameModel model(String source, @Nullable String classPath) {
        String[] names = source.replace("()", "").split("#", 2);
        Thread thread = Thread.currentThread();
        ClassLoader parent = thread.getContextClassLoader();
        try (URLClassLoader loader = new URLClassLoader(urls(classPath), parent)) {
            thread.setContextClassLoader(loader);
            Member member = find(load(names[0], loader, classPath), names.length > 1 ? names[1] : null);
            if (!(valueOf(member) instanceof Game game)) throw Failure.at(source, member.getName() + " is null");
            return Bridge.get().model(game);
        } catch (IOException e) {
            throw Failure.io("--class-path", e);
        } catch (ReflectiveOperationException | LinkageError e) {
            throw Failure.at(source, describe(e));
        } finally {
            thread.setContextClassLoader(parent);
        }
    }

    private static URL[] urls(@Nullable String classPath) throws IOException {
        List<URL> urls = new ArrayList<>();
        for (String entry : classPath == null ? new String[0] : classPath.split(File.pathSeparator, -1)) {
            Path path = Path.of(entry.replaceFirst("\\*$", ""));
            if (entry.endsWith("*") && Files.isDirectory(path)) {
                try (DirectoryStream<Path> jars = Files.newDirectoryStream(path, "*.{jar,JAR}")) {
                    for (Path jar : jars) urls.add(jar.toUri().toURL());
                }
            } else {
                urls.add(path.toUri().toURL());
            }
        }
        return urls.toArray(URL[]::new);
    }

    private static Class<?> load(String name, ClassLoader loader, @Nullable String classPath) {
        try {
            return Class.forName(name, false, loader);
        } catch (ClassNotFoundException e) {
            throw Failure.at(
                    name,
                    classPath == null
                            ? "no such file or class. For a class, give its full name, and its place with --class-path."
                            : "no such class in " + classPath
                                    + ". Compile it, and give its full name, as in com.example.Outer$Inner.");
        }
    }

    private static Member find(Class<?> type, @Nullable String name) {
        List<Member> games = Stream.<Member>concat(
                        Stream.of(type.getDeclaredFields()).filter(field -> field.getType() == Game.class),
                        Stream.of(type.getDeclaredMethods())
                                .filter(method ->
                                        method.getReturnType() == Game.class && method.getParameterCount() == 0))
                .filter(member -> Modifier.isStatic(member.getModifiers()) && !member.isSynthetic())
                .toList();
        if (games.isEmpty()) {
            throw Failure.at(
                    type.getName(),
                    "it has no static Game field, and no static method that takes no arguments and returns a Game");
        }
        List<String> names =
                games.stream().map(Member::getName).distinct().sorted().toList();
        if (name == null && names.size() > 1) {
            throw Failure.at(
                    type.getName(),
                    "it has the games %s. Name one, as in %s#%s.".formatted(names, type.getName(), names.get(0)));
        }
        return games.stream()
                .filter(member -> name == null || member.getName().equals(name))
                .findFirst()
                .orElseThrow(() ->
                        Failure.at(type.getName(), "it has no game %s. Its games are %s.".formatted(name, names)));
    }

    private static @Nullable Object valueOf(Member member) throws ReflectiveOperationException {
        ((AccessibleObject) member).setAccessible(true);
        return member instanceof Field field ? field.get(null) : ((Method) member).invoke(null);
    }

    private static String describe(Throwable failure) {
        boolean wraps = failure instanceof InvocationTargetException || failure instanceof ExceptionInInitializerError;
        if (wraps && failure.getCause() != null) return describe(failure.getCause());
        if (failure instanceof NoClassDefFoundError && failure.getCause() instanceof ClassNotFoundException missing) {
            return "it needs the class %s. Add its jar or folder to --class-path.".formatted(missing.getMessage());
        }
        StackTraceElement[] trace = failure.getStackTrace();
        // The faults that Game.Builder lists name their own places.
        if (Stream.of(trace).anyMatch(frame -> frame.getClassName().equals(Game.Builder.class.getName()))) {
            return String.valueOf(failure.getMessage());
        }
        return Stream.of(trace)
                .filter(frame -> frame.getModuleName() == null && !(failure instanceof LinkageError))
                .findFirst()
                .map(frame -> failure + ", at " + frame)
                .orElse(failure.toString());
    }
}
