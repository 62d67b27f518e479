package dev.tickwire.internal.cli;

import static java.nio.file.StandardOpenOption.CREATE_NEW;

import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "new",
        description = {
            "Make a small game to start from, with its page, tests and build.",
            "It runs with one command, and needs no Node.%n"
        },
        footer = {
            "%nExamples:",
            "  tickwire new my-game",
            "  tickwire new ~/games/SpaceRace --gradle",
            "  tickwire new my-game --repository https://maven.example.com/releases"
        })
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class New implements Runnable {
    private static final String LIBRARY = "dev/tickwire/tickwire-bom";

    @Spec
    CommandSpec spec;

    @Parameters(
            paramLabel = "NAME",
            description = "The folder to make, or an empty one. Its last part names the game: up to "
                    + NewName.MAX_LENGTH + " Latin letters, digits, hyphens, underscores, dots and spaces.")
    Path folder;

    @Option(names = "--gradle", description = "Build with Gradle, and not Maven.")
    boolean usesGradle;

    @Option(
            names = "--repository",
            paramLabel = "WHERE",
            description = "The folder or URL of a Maven repository that has Tickwire. The default is the folder"
                    + " 'repository' beside tickwire.jar, or else your local Maven repository.")
    @Nullable
    String repository;

    @Override
    public void run() {
        if (folder.toString().isEmpty()) throw new Failure("NAME is empty. Give one, as in my-game.");
        Path place = folder.toAbsolutePath().normalize();
        NewName name = NewName.of(Objects.toString(place.getFileName(), place.toString()));
        NewProject project = new NewProject(
                name,
                usesGradle ? NewProject.Build.GRADLE : NewProject.Build.MAVEN,
                repository == null ? repositoryBesideArchive() : locate(repository));
        try {
            requireEmpty();
            for (var file : project.files().entrySet()) {
                Path path = folder.resolve(file.getKey());
                Files.createDirectories(path.getParent());
                Files.writeString(path, file.getValue(), CREATE_NEW);
            }
        } catch (IOException e) {
            throw Failure.io(folder, e);
        }
        spec.commandLine()
                .getOut()
                .printf(
                        "%s%n%n  cd %s%n  %s%n%nThen open http://127.0.0.1:7777/ in two windows.%n",
                        project.fill("Made __Title__, which takes Tickwire from __source__. To play it:"),
                        forShell(folder.toString()),
                        project.fill("__run__"));
    }

    private void requireEmpty() throws IOException {
        if (!Files.exists(folder)) return;
        if (!Files.isDirectory(folder)) throw Failure.at(folder, "it is a file. Give a new folder, or an empty one.");
        try (Stream<Path> entries = Files.list(folder)) {
            if (entries.findAny().isPresent()) {
                throw Failure.at(folder, "it is not empty. Give a new folder, or an empty one.");
            }
        }
    }

    private static URI locate(String repository) {
        try {
            if (repository.matches("(https?|file):/.*")) return new URI(repository);
            Path path = Path.of(repository).toAbsolutePath().normalize();
            if (Files.isDirectory(path.resolve(LIBRARY))) return path.toUri();
            throw Failure.at(repository, "it has no " + LIBRARY + ". Give the 'repository' folder that ./pack makes.");
        } catch (URISyntaxException | InvalidPathException e) {
            throw Failure.at("--repository", e.getMessage());
        }
    }

    private static @Nullable URI repositoryBesideArchive() {
        try {
            URI archive = New.class
                    .getProtectionDomain()
                    .getCodeSource()
                    .getLocation()
                    .toURI();
            Path beside = Path.of(archive).resolveSibling("repository");
            return Files.isDirectory(beside.resolve(LIBRARY)) ? beside.toUri() : null;
        } catch (URISyntaxException e) {
            return null;
        }
    }

    private static String forShell(String path) {
        String word = path.startsWith("-") ? "./" + path : path;
        return word.matches("[\\w./:\\\\-]+") ? word : "'" + word.replace("'", "'\\''") + "'";
    }
}
