package dev.tickwire.internal.cli;

import dev.tickwire.internal.catalog.CatalogFormat;
import dev.tickwire.internal.client.GameAddress;
import dev.tickwire.internal.model.GameModel;
import dev.tickwire.internal.wire.Schema;
import dev.tickwire.internal.wire.catalog.Catalog;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * What a game declares, from a running server, a saved schema or compiled classes.
 *
 * @param catalog null for a saved schema, which has too little to make one from
 */
record GameSource(Schema schema, @Nullable Catalog catalog) {
    static final String HELP = "The game's URL on a running server; or its schema.json; or a class with a static Game"
            + " field or no-argument method, as CLASS or CLASS#MEMBER.";
    static final String CLASS_PATH_HELP = "Where the class and its libraries are, written as for java.";

    private static final Duration FETCH_TIMEOUT = Duration.ofSeconds(10);
    private static final String JAVA_NAME = "\\p{javaJavaIdentifierStart}\\p{javaJavaIdentifierPart}*";
    private static final String CLASS_AND_MEMBER = "%1$s(\\.%1$s)*(#%1$s(\\(\\))?)?".formatted(JAVA_NAME);

    static GameSource read(String source, @Nullable String classPath) {
        return read(source, classPath, true);
    }

    static Schema schema(String source, @Nullable String classPath) {
        return read(source, classPath, false).schema;
    }

    private static GameSource read(String source, @Nullable String classPath, boolean withCatalog) {
        try {
            if (source.contains("://") || source.matches("[\\w.-]+:\\d+(/.*)?")) {
                GameAddress game = GameAddress.parse(source);
                return new GameSource(
                        game.fetchSchema(FETCH_TIMEOUT), withCatalog ? game.fetchCatalog(FETCH_TIMEOUT) : null);
            }
            boolean isClass = source.matches(CLASS_AND_MEMBER)
                    && !source.endsWith(".json")
                    && (classPath != null || !Files.isRegularFile(Path.of(source)));
            if (!isClass) return new GameSource(SchemaFile.read(Path.of(source)), null);
            GameModel model = CompiledGame.model(source, classPath);
            return new GameSource(model.schema(), withCatalog ? new CatalogFormat(model).catalog() : null);
        } catch (IllegalArgumentException e) {
            throw new Failure(e.getMessage());
        }
    }
}
