package dev.tickwire.internal.http;

import io.netty.handler.codec.http.DefaultHttpResponse;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpVersion;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.JarURLConnection;
import java.net.URISyntaxException;
import java.net.URL;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Serves the files in some folders, and nothing outside them. It blocks, so event loops must not call it. */
public final class StaticFiles implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(StaticFiles.class);

    /** A name that is empty or starts with a dot, or a character that some file system gives a meaning to. */
    private static final Pattern FORBIDDEN = Pattern.compile("/[./]|[\\\\:\\p{Cntrl}]");

    private record Root(Path folder, String etagPrefix) {}

    private final List<Root> roots = new ArrayList<>();
    private final List<FileSystem> jars = new ArrayList<>();

    public void addFolder(Path folder) {
        if (!Files.isDirectory(folder)) {
            throw new IllegalArgumentException(
                    "There is no folder at %s. Give files() the folder that holds your pages."
                            .formatted(folder.toAbsolutePath()));
        }
        roots.add(new Root(folder, ""));
    }

    /** Adds the folder of this name from each entry of the class path that has one. */
    public void addResources(String name, ClassLoader loader) {
        String folder = name.replaceAll("^/+|/+$", "");
        if (folder.isEmpty()) {
            throw new IllegalArgumentException(
                    "resources(\"%s\") would serve your classes. Put the pages in a folder, such as /web."
                            .formatted(name));
        }
        List<Path> found = loader.resources(folder)
                .map(this::open)
                .filter(Files::isDirectory)
                .toList();
        if (found.isEmpty()) {
            throw new IllegalArgumentException(
                    "The class path has no folder /%s. Put your pages in src/main/resources/%<s.".formatted(folder));
        }
        // A reproducible build gives every version of a file the same date, so these tags last for one run.
        String run = Long.toHexString(System.currentTimeMillis()) + "-";
        for (Path path : found) roots.add(new Root(path, run));
    }

    private Path open(URL resource) {
        try {
            if (!resource.getProtocol().equals("jar")) return Path.of(resource.toURI());
            JarURLConnection entry = (JarURLConnection) resource.openConnection();
            FileSystem jar =
                    FileSystems.newFileSystem(Path.of(entry.getJarFileURL().toURI()));
            jars.add(jar);
            return jar.getPath("/", entry.getEntryName());
        } catch (IOException | URISyntaxException e) {
            throw new IllegalArgumentException(
                    "Could not open " + resource + ". Serve a folder with files() instead.", e);
        }
    }

    public Reply answer(Request request) {
        if (FORBIDDEN.matcher(request.path()).find()) return Reply.notFound();
        boolean wantsFolder = request.path().endsWith("/");
        String name = request.path().substring(1) + (wantsFolder ? "index.html" : "");
        for (Root root : roots) {
            Path file = find(root, name);
            if (file != null) return serve(request, root, file, ContentTypes.of(name));
            if (!wantsFolder && find(root, name + "/index.html") != null) {
                return Reply.text(HttpResponseStatus.FOUND, "This is a folder.")
                        .with(HttpHeaderNames.LOCATION, request.asFolder());
            }
        }
        return Reply.notFound();
    }

    /** Follows links, and returns the file only if it is then still inside the root, and not hidden. */
    private static @Nullable Path find(Root root, String name) {
        try {
            Path folder = root.folder().toRealPath();
            Path file = folder.resolve(name).toRealPath();
            if (!file.startsWith(folder) || !Files.isRegularFile(file)) return null;
            for (Path part : folder.relativize(file)) {
                if (part.toString().startsWith(".")) return null;
            }
            return file;
        } catch (IOException | InvalidPathException noSuchFile) {
            return null;
        }
    }

    private static Reply serve(Request request, Root root, Path file, String contentType) {
        try {
            BasicFileAttributes facts = Files.readAttributes(file, BasicFileAttributes.class);
            String etag = "\"%s%x-%x\""
                    .formatted(
                            root.etagPrefix(),
                            facts.size(),
                            facts.lastModifiedTime().to(TimeUnit.MICROSECONDS));
            if (request.holds(etag))
                return Reply.empty(HttpResponseStatus.NOT_MODIFIED).tagged(etag);
            Reply reply = request.isHead()
                    ? Reply.empty(HttpResponseStatus.OK)
                    : new Reply(
                            new DefaultHttpResponse(HttpVersion.HTTP_1_1, HttpResponseStatus.OK),
                            Files.newInputStream(file));
            return reply.describing(contentType, facts.size()).tagged(etag);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() {
        for (FileSystem jar : jars) {
            try {
                jar.close();
            } catch (IOException e) {
                LOG.warn("Could not close {}", jar, e);
            }
        }
    }
}
