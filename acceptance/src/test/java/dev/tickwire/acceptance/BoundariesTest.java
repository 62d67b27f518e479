package dev.tickwire.acceptance;

import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.belongToAnyOf;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.domain.properties.HasModifiers;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.net.InetAddress;
import java.net.URLDecoder;
import java.net.UnknownHostException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Holds the modules to the table in docs/architecture.md. */
class BoundariesTest {
    private static final JavaClasses ALL = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .importPackages("dev.tickwire");

    private static final List<String> JDK = List.of("java..", "javax..", "org.jspecify..");
    private static final List<String> PUBLIC = List.of(
            "dev.tickwire",
            "dev.tickwire.math",
            "dev.tickwire.server",
            "dev.tickwire.redis",
            "dev.tickwire.client",
            "dev.tickwire.testkit");
    private static final List<String> WIRE = join(List.of("dev.tickwire.math"), internal("wire"));
    private static final List<String> CORE = join(
            List.of("dev.tickwire", "dev.tickwire.internal"),
            internal("model", "guard", "audit", "engine", "replication", "packed", "catalog", "seating", "session"));
    private static final List<String> SERVER =
            join(List.of("dev.tickwire.server"), internal("server", "admin", "cluster", "transport", "http", "jwt"));
    private static final List<String> REDIS = join(List.of("dev.tickwire.redis"), internal("redis"));
    private static final List<String> CLIENT = join(List.of("dev.tickwire.client"), internal("client"));
    private static final List<String> TESTKIT = join(List.of("dev.tickwire.testkit"), internal("testkit"));
    private static final List<String> PROGRAMS = List.of(
            "dev.tickwire.cli", "dev.tickwire.internal.cli..", "dev.tickwire.examples..", "dev.tickwire.bench..");

    @Test
    void everyClassBelongsToAModuleThatHasRules() {
        classes()
                .should()
                .resideInAnyPackage(array(WIRE, CORE, SERVER, REDIS, CLIENT, TESTKIT, PROGRAMS))
                .check(ALL);
    }

    @Test
    void eachLibraryUsesOnlyWhatItMay() {
        mayUse(WIRE, List.of("tools.jackson.."));
        mayUse(CORE, WIRE, List.of("org.slf4j..", "tools.jackson.."));
        mayUse(CLIENT, WIRE);
        mayUse(
                REDIS,
                SERVER,
                CORE,
                WIRE,
                List.of("com.fasterxml.jackson..", "io.lettuce..", "io.netty..", "org.slf4j..", "tools.jackson.."));
        mayUse(TESTKIT, CORE, CLIENT, WIRE, List.of("tools.jackson.."));
        mayUse(
                SERVER,
                CORE,
                WIRE,
                List.of("com.nimbusds..", "io.micrometer..", "io.netty..", "org.slf4j..", "tools.jackson.."));
    }

    @Test
    void examplesAndBenchmarkScenesUseThePublicApiAlone() {
        mayUse(List.of("dev.tickwire.examples.."), PUBLIC, List.of("picocli"));
        mayUse(List.of("dev.tickwire.bench.scene"), PUBLIC);
    }

    @Test
    void theEngineDoesNotAskWhichWireItIs() {
        noClasses()
                .that()
                .resideInAnyPackage(array(internal("model", "engine", "replication")))
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("..packed..", "..catalog..")
                .check(ALL);
    }

    @Test
    void theCoreAndTheTestKitHaveNoSocketThreadOrClock() {
        noClasses()
                .that()
                .resideInAnyPackage(array(CORE, WIRE, TESTKIT))
                .should()
                .dependOnClassesThat(resideInAnyPackage("java.net..", "java.nio.channels..")
                        .and(not(belongToAnyOf(InetAddress.class, UnknownHostException.class, URLDecoder.class))))
                .orShould()
                .dependOnClassesThat()
                .haveNameMatching(
                        "java\\.time\\.(Clock|Instant|.*DateTime)|java\\.util\\.Timer|.*Executors|.*ExecutorService")
                .orShould()
                .callMethod(System.class, "nanoTime")
                .orShould()
                .callMethod(System.class, "currentTimeMillis")
                .orShould()
                .callMethod(Thread.class, "start")
                .orShould()
                .callMethod(Thread.class, "sleep", long.class)
                .check(ALL);
    }

    @Test
    void noInternalOrThirdPartyTypeIsInAPublicSignature() {
        List<JavaClass> api = ALL.that(resideInAnyPackage(array(PUBLIC))).stream()
                .filter(BoundariesTest::isVisible)
                .toList();
        Stream<JavaClass> supertypes = api.stream().flatMap(type -> type.getAllClassesSelfIsAssignableTo().stream());
        Stream<JavaClass> inMembers = api.stream()
                .flatMap(type -> type.getMembers().stream())
                .filter(BoundariesTest::isVisible)
                .flatMap(member -> member.getAllInvolvedRawTypes().stream());

        assertThat(Stream.concat(supertypes, inMembers))
                .isNotEmpty()
                .allMatch(type -> type.isPrimitive()
                        || resideInAnyPackage(array(JDK, PUBLIC)).test(type)
                        || type.getName().equals("io.micrometer.core.instrument.MeterRegistry"));
    }

    private static boolean isVisible(HasModifiers declared) {
        return declared.getModifiers().contains(JavaModifier.PUBLIC)
                || declared.getModifiers().contains(JavaModifier.PROTECTED);
    }

    @SafeVarargs
    private static void mayUse(List<String> module, List<String>... others) {
        List<String> allowed = join(module, JDK);
        for (List<String> other : others) allowed = join(allowed, other);
        classes()
                .that()
                .resideInAnyPackage(array(module))
                .should()
                .onlyDependOnClassesThat()
                .resideInAnyPackage(array(allowed))
                .check(ALL);
    }

    private static List<String> internal(String... names) {
        return Stream.of(names)
                .map(name -> "dev.tickwire.internal." + name + "..")
                .toList();
    }

    private static List<String> join(List<String> some, List<String> more) {
        return Stream.concat(some.stream(), more.stream()).toList();
    }

    @SafeVarargs
    private static String[] array(List<String>... groups) {
        List<String> all = new ArrayList<>();
        for (List<String> group : groups) all.addAll(group);
        return all.toArray(String[]::new);
    }
}
