package dev.tickwire.acceptance.api;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.joining;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.lang.annotation.Target;
import java.lang.reflect.AnnotatedType;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.util.Arrays;
import java.util.stream.Stream;

/** Lists the public types and members, with the nullness and the annotations' defaults that javap leaves out. */
final class JavaApi {
    private static final int SHOWN_MODIFIERS =
            Modifier.PROTECTED | Modifier.STATIC | Modifier.FINAL | Modifier.ABSTRACT;

    private JavaApi() {}

    static String dump() {
        return new ClassFileImporter()
                        .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
                        .withImportOption(location -> !location.contains("/internal/"))
                        .importPackages("dev.tickwire")
                        .stream()
                        .filter(type -> !type.getPackageName().matches("dev\\.tickwire\\.(examples|bench).*"))
                        .sorted(comparing(JavaClass::getName))
                        .<Class<?>>map(JavaClass::reflect)
                        .filter(JavaApi::isVisible)
                        .map(JavaApi::describe)
                        .collect(joining("\n"));
    }

    private static boolean isVisible(Class<?> type) {
        return isVisible(type.getModifiers())
                && (type.getEnclosingClass() == null || isVisible(type.getEnclosingClass()));
    }

    private static boolean isVisible(int modifiers) {
        return Modifier.isPublic(modifiers) || Modifier.isProtected(modifiers);
    }

    private static String describe(Class<?> type) {
        Stream<String> fields = Stream.of(type.getDeclaredFields())
                .filter(field -> isVisible(field.getModifiers()))
                .sorted(comparing(Field::getName))
                .map(field -> words(modifiers(field.getModifiers()), name(field.getAnnotatedType()), field.getName()));
        Stream<String> calls = Stream.<Executable>concat(
                        Stream.of(type.getDeclaredConstructors()), Stream.of(type.getDeclaredMethods()))
                .filter(call -> isVisible(call.getModifiers()) && !call.isSynthetic())
                .sorted(comparing(Executable::getName).thenComparing(JavaApi::describe))
                .map(JavaApi::describe);
        return heading(type) + "\n"
                + Stream.concat(fields, calls).map(line -> "  " + line + "\n").collect(joining());
    }

    private static String heading(Class<?> type) {
        String kind = type.isAnnotation() ? "@interface" : type.isInterface() ? "interface" : "class";
        String supertypes = Stream.concat(
                        Stream.ofNullable(type.getGenericSuperclass()), Stream.of(type.getGenericInterfaces()))
                .filter(parent -> !parent.equals(Object.class))
                .map(JavaApi::name)
                .collect(joining(", "));
        Target target = type.getAnnotation(Target.class);
        return words(
                type.isInterface() ? "" : modifiers(type.getModifiers()),
                kind,
                type.getName() + variables(type.getTypeParameters()),
                supertypes.isEmpty() ? "" : ": " + supertypes,
                target == null ? "" : "on " + Arrays.toString(target.value()));
    }

    private static String describe(Executable call) {
        String parameters =
                Stream.of(call.getAnnotatedParameterTypes()).map(JavaApi::name).collect(joining(", ", "(", ")"));
        if (call.isVarArgs()) parameters = parameters.replace("[])", "...)");
        String thrown =
                Stream.of(call.getGenericExceptionTypes()).map(JavaApi::name).collect(joining(", "));
        Object usual = call instanceof Method method ? method.getDefaultValue() : null;
        return words(
                modifiers(call.getModifiers()),
                variables(call.getTypeParameters()),
                call instanceof Method ? name(call.getAnnotatedReturnType()) : "",
                (call instanceof Method ? call.getName() : "new") + parameters,
                thrown.isEmpty() ? "" : "throws " + thrown,
                usual == null ? "" : "default " + Arrays.deepToString(new Object[] {usual}));
    }

    private static String variables(TypeVariable<?>[] variables) {
        if (variables.length == 0) return "";
        return Stream.of(variables)
                .map(variable -> variable.getName() + " extends "
                        + Stream.of(variable.getBounds()).map(JavaApi::name).collect(joining(" & ")))
                .collect(joining(", ", "<", ">"))
                .replace(" extends Object", "");
    }

    private static String modifiers(int all) {
        return Modifier.toString(all & SHOWN_MODIFIERS);
    }

    private static String name(Type type) {
        return withoutJdkPackages(type.getTypeName());
    }

    private static String name(AnnotatedType type) {
        return withoutJdkPackages(type.toString().replaceAll("@org\\.jspecify\\.annotations\\.(\\w+)(\\(\\))?", "@$1"));
    }

    private static String withoutJdkPackages(String name) {
        return name.replaceAll("\\bjava\\.([a-z]+\\.)+", "");
    }

    private static String words(String... words) {
        return Stream.of(words).filter(word -> !word.isEmpty()).collect(joining(" "));
    }
}
