package dev.tickwire.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URI;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A new game's files: those of {@code src/main/template}, with each {@code __blank__} filled in. */
final class NewProject {
    enum Build {
        MAVEN,
        GRADLE
    }

    private static final Pattern BLANK = Pattern.compile("__([A-Za-z]+)__");
    private static final Pattern COMMENT = Pattern.compile("//.*|/\\*(?s:.*?)\\*/");
    private static final Pattern TYPE_NAME = Pattern.compile("(?<![\\w\"])[A-Z]\\w*");
    private static final List<String> PAGE =
            List.of("index.html", "style.css", "main.js", "join.js", "play.js", "controls.js", "screen.js");

    /** Each file's template, by its path in the project. */
    private final Map<String, String> templates = new LinkedHashMap<>();

    private final Map<String, String> blanks = new HashMap<>();

    /** With no repository, the build takes Tickwire from the local Maven one. */
    NewProject(NewName name, Build build, @Nullable URI repository) {
        add("README.md", "README.md");
        add(".gitignore", "gitignore");
        add("jsconfig.json", "jsconfig.json.txt");
        add("src/main/java/__package__/__Class__.java", "java/Game.java");
        for (String file : List.of("Main.java", "Runner.java", "Gem.java")) {
            add("src/main/java/__package__/" + file, "java/" + file);
        }
        add("src/test/java/__package__/__Class__Test.java", "java/GameTest.java");
        for (String file : PAGE) add("src/main/resources/web/" + file, "web/" + file);

        String url = repository == null ? null : inert(repository);
        blanks.put("name", name.path());
        blanks.put("Title", name.title());
        blanks.put("package", name.javaPackage());
        blanks.put("Class", name.javaClass(typeNames()));
        blanks.put("version", Version.number());
        blanks.put("source", url == null ? "your local Maven repository" : url);
        if (build == Build.MAVEN) useMaven(name, url);
        else useGradle(name, url);
    }

    /** Returns each file's text by its path. */
    Map<String, String> files() {
        Map<String, String> files = new LinkedHashMap<>();
        templates.forEach((path, text) -> files.put(fill(path), fill(text)));
        return files;
    }

    String fill(String template) {
        return BLANK.matcher(template)
                .replaceAll(
                        blank -> Matcher.quoteReplacement(requireNonNull(blanks.get(blank.group(1)), blank.group())));
    }

    private void useMaven(NewName name, @Nullable String url) {
        add("pom.xml", "maven/pom.xml");
        blanks.putAll(
                Map.of("Tool", "Maven", "out", "target", "run", "mvn", "test", "mvn test", "pack", "mvn package"));
        blanks.put("launch", "java -jar target/%s.jar".formatted(name.path()));
        blanks.put("repositories", url == null ? "" : """

                  <repositories>
                    <repository>
                      <id>tickwire</id>
                      <url>%s</url>
                    </repository>
                  </repositories>
                """.formatted(url));
    }

    private void useGradle(NewName name, @Nullable String url) {
        add("build.gradle.kts", "gradle/build.gradle.kts");
        add("settings.gradle.kts", "gradle/settings.gradle.kts");
        blanks.putAll(
                Map.of("Tool", "Gradle 8.2 or later", "out", "build", "run", "gradle run", "test", "gradle test"));
        blanks.put("pack", "gradle installDist");
        blanks.put("launch", "build/install/%1$s/bin/%1$s".formatted(name.path()));
        blanks.put("repositories", url == null ? "mavenLocal()" : "maven(\"%s\")".formatted(url));
    }

    private void add(String path, String template) {
        try (InputStream in = NewProject.class.getResourceAsStream("template/" + template)) {
            templates.put(path, new String(requireNonNull(in, template).readAllBytes(), UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Set<String> typeNames() {
        return templates.entrySet().stream()
                .filter(file -> file.getKey().endsWith(".java"))
                .map(file -> COMMENT.matcher(file.getValue()).replaceAll(""))
                .flatMap(code -> TYPE_NAME.matcher(code).results())
                .map(MatchResult::group)
                .collect(toSet());
    }

    /** Of the characters that a URI may hold, only these mean something in XML, to Maven or in a Kotlin string. */
    private static String inert(URI uri) {
        return uri.toASCIIString().replace("&", "%26").replace("$", "%24");
    }
}
