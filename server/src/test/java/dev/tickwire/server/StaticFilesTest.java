package dev.tickwire.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("sockets")
class StaticFilesTest extends ServerFixture {
    @TempDir
    Path home;

    private Path site;

    private static Path write(Path file, String text) throws IOException {
        Files.createDirectories(file.getParent());
        return Files.writeString(file, text);
    }

    @BeforeEach
    void serveASite() throws IOException {
        site = home.resolve("site");
        write(site.resolve("index.html"), "front");
        write(site.resolve("lobby/index.html"), "lobby page");
        start(lobby(), Server.builder().files(site));
    }

    @Test
    void aFolderServesItsIndex() throws Exception {
        assertThat(get("/").body()).isEqualTo("front");
        assertThat(get("/lobby/").body()).isEqualTo("lobby page");
        assertThat(header(get("/"), "content-type")).isEqualTo("text/html; charset=utf-8");
        HttpResponse<String> moved = get("/lobby?room=den");
        assertThat(moved.statusCode()).isEqualTo(302);
        assertThat(header(moved, "location")).isEqualTo("./lobby/?room=den");
    }

    @Test
    void theServersRoutesComeFirst() throws Exception {
        write(site.resolve("lobby/client.js"), "stale");
        assertThat(get("/lobby/client.js").body()).contains("export const connect");
    }

    @ParameterizedTest
    @CsvSource({
        "main.mjs, main.mjs, text/javascript; charset=utf-8",
        "a b+c.PNG, a%20b+c.PNG, image/png",
        "ship.jpg, ship.jpg, image/jpeg",
        "physics.wasm, physics.wasm, application/wasm",
        "level.unheard, level.unheard, application/octet-stream"
    })
    void aFileHasTheTypeOfItsName(String name, String target, String type) throws Exception {
        write(site.resolve(name), "content");
        HttpResponse<String> response = get("/" + target);
        assertThat(response.body()).isEqualTo("content");
        assertThat(header(response, "content-type")).isEqualTo(type);
    }

    @Test
    void anEditChangesTheTag() throws Exception {
        String etag = header(get("/"), "etag");
        assertThat(get("/", "If-None-Match", etag).statusCode()).isEqualTo(304);
        write(site.resolve("index.html"), "new front");
        assertThat(get("/", "If-None-Match", etag).body()).isEqualTo("new front");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "/../secret.txt",
                "/%2e%2e/secret.txt",
                "/lobby/..%2f..%2fsecret.txt",
                "/..%5csecret.txt",
                "/%252e%252e/secret.txt",
                "/.env",
                "/%2eenv",
                "/.git/config",
                "/out.txt",
                "/up/secret.txt",
                "/up/site-two/secret.txt",
                "/env.txt",
                "/index.html%00",
                "//lobby",
                "/index.html/",
                "/empty/",
                "/empty"
            })
    void nothingOutsideOrHiddenIsServed(String target) throws Exception {
        Files.createSymbolicLink(site.resolve("out.txt"), write(home.resolve("secret.txt"), "secret"));
        Files.createSymbolicLink(site.resolve("env.txt"), write(site.resolve(".env"), "secret"));
        Files.createSymbolicLink(site.resolve("up"), home);
        write(home.resolve("site-two/secret.txt"), "secret");
        write(site.resolve(".git/config"), "secret");
        Files.createDirectory(site.resolve("empty"));
        assertThat(raw().send("GET " + target + " HTTP/1.0\r\n\r\n").rest())
                .startsWith("HTTP/1.1 404")
                .doesNotContain("secret");
    }

    @Test
    void aLinkThatStaysInsideIsFollowed() throws Exception {
        Files.createSymbolicLink(site.resolve("alias.html"), site.resolve("index.html"));
        assertThat(get("/alias.html").body()).isEqualTo("front");
    }

    @Test
    void pipelinedRequestsAreAnsweredInOrder() throws Exception {
        String big = IntStream.range(0, 200_000).mapToObj(Integer::toString).collect(Collectors.joining(" "));
        write(site.resolve("big.txt"), big);
        write(site.resolve("none.txt"), "");
        String requests = "GET /big.txt HTTP/1.1\r\n\r\nHEAD /big.txt HTTP/1.1\r\n\r\nGET /none.txt HTTP/1.1\r\n\r\n";
        RawClient client = raw().send(requests + "GET /healthz HTTP/1.0\r\n\r\n");
        assertThat(client.head()).contains("content-length: " + big.length());
        assertThat(client.in.readNBytes(big.length())).isEqualTo(big.getBytes(UTF_8));
        assertThat(client.head()).startsWith("HTTP/1.1 200").contains("content-length: " + big.length());
        assertThat(client.head()).startsWith("HTTP/1.1 200").contains("content-length: 0");
        assertThat(client.rest()).startsWith("HTTP/1.1 200").endsWith("ok\n");
    }

    @Test
    void aDownloadThatStallsIsClosed() throws Exception {
        Files.write(site.resolve("big.bin"), new byte[32 << 20]);
        start(
                lobby(),
                Server.builder()
                        .files(site)
                        .helloDeadline(Duration.ofMinutes(1))
                        .silenceDeadline(Duration.ofSeconds(1)));
        raw().send("GET /big.bin HTTP/1.1\r\n\r\n").dripUntilCutOff(new byte[] {'\n'});
    }

    @Test
    void resourcesComeFromFoldersAndJarsOnTheClassPath() throws Exception {
        write(home.resolve("classes/web/index.html"), "from a folder");
        Path jar = home.resolve("my game.jar");
        try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(jar))) {
            for (String name : List.of("web/", "web/index.html", "web/deep/", "web/deep/index.html", "secret.txt")) {
                out.putNextEntry(new JarEntry(name));
                if (!name.endsWith("/")) out.write(("packed " + name).getBytes(UTF_8));
            }
        }
        URL[] classPath = {home.resolve("classes").toUri().toURL(), jar.toUri().toURL()};
        ClassLoader usual = Thread.currentThread().getContextClassLoader();
        Thread.currentThread().setContextClassLoader(closeLater(new URLClassLoader(classPath, null)));
        Server.Builder builder = Server.builder().resources("/web");
        Thread.currentThread().setContextClassLoader(usual);
        start(lobby(), builder);

        assertThat(get("/").body()).isEqualTo("from a folder");
        assertThat(get("/deep/").body()).isEqualTo("packed web/deep/index.html");
        assertThat(get("/deep").statusCode()).isEqualTo(302);
        assertThat(get("/deep/", "If-None-Match", header(get("/deep/"), "etag")).statusCode())
                .isEqualTo(304);
        assertThat(get("/%2e%2e/secret.txt").statusCode()).isEqualTo(404);
    }
}
