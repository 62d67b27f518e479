package dev.tickwire.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The install test, in acceptance/install, builds and plays what is made here. */
class NewTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            my-game        | my-game      | mygame.MyGame           | My Game
            MyGame         | my-game      | mygame.MyGame           | My Game
            a/b/my_game/   | my-game      | mygame.MyGame           | My Game
            RPGArena.io    | rpg-arena-io | rpgarenaio.RPGArenaIo   | RPG Arena Io
            Liar's Dice 2  | liars-dice-2 | liarsdice2.LiarsDice2   | Liars Dice 2
            2048           | 2048         | game2048.Game2048       | 2048
            class          | class        | classgame.ClassGame     | Class
            switch         | switch       | switchgame.Switch       | Switch
            java           | java         | javagame.Java           | Java
            web            | web          | webgame.Web             | Web
            game           | game         | game.MyGame             | Game
            world          | world        | world.WorldGame         | World
            MAIN           | main         | main.MAINGame           | MAIN
            runner         | runner       | runner.RunnerGame       | Runner
            move           | move         | move.MoveGame           | Move
            test           | test         | test.TestGame           | Test
            x              | x            | x.XGame                 | X
            healthz        | healthz-game | healthz.Healthz         | Healthz
            """)
    void aNameGivesAGameThatCompiles(String given, String path, String className, String title) throws IOException {
        Path project = folder.resolve(given);
        Run.tickwire("new", project).succeeded();

        Path classes = compile(project);
        Path client = folder.resolve("client");
        Run.tickwire("generate", className, "-cp", classes, "--out", client).succeeded();
        assertThat(client.resolve("client.js")).content().contains("game:\"" + path + "\"");
        assertThat(project.resolve("src/main/resources/web/index.html"))
                .content()
                .contains("<title>" + title + "<");
        assertThat(project.resolve("pom.xml")).content().contains("<artifactId>" + path + "<", className);
    }

    @Test
    void accentsAreDropped() {
        assertThat(NewName.of("Café Crème").path()).isEqualTo("cafe-creme");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "---",
                "a<b>",
                "$x",
                "a-name-that-goes-on-and-on-and-on-and-on-and-on-and-on",
                "aBaBaBaBaBaBaBaBaBaBaBaBaBaBaBaBaBaBaBaB"
            })
    void aNameOutsideTheRuleMakesNothing(String name) {
        assertThat(Run.tickwire("new", folder.resolve(name)).failure()).contains(name, "50");
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void anEmptyFolderServesAndAnyOtherIsLeftAlone() throws IOException {
        Path empty = Files.createDirectory(folder.resolve("empty"));
        Run.tickwire("new", empty.resolve(".")).succeeded();
        assertThat(empty.resolve("src/main/java/empty/Empty.java")).exists();

        Path used = Files.createDirectory(folder.resolve("used"));
        Path notes = Files.writeString(used.resolve(".notes"), "mine");
        assertThat(Run.tickwire("new", used).failure()).contains("used: it is not empty");
        assertThat(Run.tickwire("new", notes).failure()).contains(".notes: it is a file");
        assertThat(Run.tickwire("new", notes.resolve("game")).failure()).contains(".notes");
        assertThat(Run.tickwire("new", "").failure()).contains("NAME is empty");
        assertThat(filesIn(used)).containsExactly(notes);
        assertThat(notes).hasContent("mine");
    }

    @Test
    void gradleTakesMavensPlace() throws IOException {
        Path project = folder.resolve("my game");
        assertThat(Run.tickwire("new", project, "--gradle").succeeded().out()).contains("my game'", "gradle run");

        assertThat(project.resolve("pom.xml")).doesNotExist();
        assertThat(project.resolve("build.gradle.kts")).content().contains("mavenLocal()", "mygame.MyGame");
        assertThat(project.resolve(".gitignore")).content().contains("/build/");
        for (Path file : filesIn(project)) assertThat(file).content().doesNotContain("__", "mvn", "target/");
    }

    @Test
    void aRepositoryIsCheckedAndStaysAUrlInTheBuild() throws IOException {
        Path repository = folder.resolve("R&D ${jars}");
        assertThat(Run.tickwire("new", folder.resolve("a"), "--repository", repository)
                        .failure())
                .contains("has no dev/tickwire/tickwire-bom");
        assertThat(Run.tickwire("new", folder.resolve("a"), "--repository", "https://a b")
                        .failure())
                .contains("--repository");

        Files.createDirectories(repository.resolve("dev/tickwire/tickwire-bom"));
        Run.tickwire("new", folder.resolve("a"), "--repository", repository).succeeded();
        assertThat(folder.resolve("a/pom.xml")).content().contains("/R%26D%20%24%7Bjars%7D/</url>");
    }

    private Path compile(Path project) throws IOException {
        Path classes = folder.resolve("classes");
        Stream<Object> options = Stream.of("-proc:none", "-cp", System.getProperty("java.class.path"), "-d", classes);
        String[] args = Stream.concat(options, filesIn(project.resolve("src/main/java")).stream())
                .map(String::valueOf)
                .toArray(String[]::new);
        ByteArrayOutputStream errors = new ByteArrayOutputStream();
        int status = ToolProvider.getSystemJavaCompiler().run(null, null, errors, args);
        assertThat(status).as(errors.toString(StandardCharsets.UTF_8)).isZero();
        return classes;
    }

    private static List<Path> filesIn(Path folder) throws IOException {
        try (Stream<Path> paths = Files.walk(folder)) {
            return paths.filter(Files::isRegularFile).toList();
        }
    }
}
