package dev.tickwire.internal.jwt;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.nimbusds.jose.jwk.JWKSet;
import com.nimbusds.jose.jwk.source.JWKSetCacheRefreshEvaluator;
import com.nimbusds.jose.jwk.source.JWKSetSource;
import com.nimbusds.jose.jwk.source.JWKSetUnavailableException;
import com.nimbusds.jose.proc.SecurityContext;
import dev.tickwire.internal.http.Origin;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.text.ParseException;
import java.time.Duration;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Fetches a JWKS. Nimbus's own retriever times each read and not the whole, so a trickle could hold it for hours. */
final class KeySetDownload implements JWKSetSource<SecurityContext> {
    static final Duration DEADLINE = Duration.ofSeconds(3);

    private static final Logger LOG = LoggerFactory.getLogger(KeySetDownload.class);
    private static final int MAX_BYTES = 256 * 1024;

    private final HttpClient http = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .connectTimeout(DEADLINE)
            .build();
    private final HttpRequest request;

    /** The URL without its query, which may hold a secret. */
    private final String name;

    private volatile JWKSet newest = new JWKSet();
    private volatile boolean isFailing;

    KeySetDownload(URI url) {
        Origin origin = Origin.parse(url.getScheme() + "://" + url.getHost());
        if (url.getHost() == null || origin == null || !isSafe(origin)) {
            throw new IllegalArgumentException(
                    "The JWKS URL must start with https:// and a host, or anyone on the way could swap its keys."
                            + " Only a loopback address may use http://.");
        }
        name = url.getScheme() + "://" + url.getHost() + (url.getPort() < 0 ? "" : ":" + url.getPort())
                + url.getRawPath();
        request = HttpRequest.newBuilder(url).build();
    }

    private static boolean isSafe(Origin origin) {
        return origin.scheme().equals("https") || (origin.scheme().equals("http") && origin.isLoopback());
    }

    /** Returns the last set that was fetched, however old. */
    JWKSet newest() {
        return newest;
    }

    /** Tells whether the last fetch failed. */
    boolean isFailing() {
        return isFailing;
    }

    @Override
    public JWKSet getJWKSet(JWKSetCacheRefreshEvaluator evaluator, long nowMillis, SecurityContext context)
            throws JWKSetUnavailableException {
        try {
            JWKSet keys = JWKSet.parse(fetch());
            newest = keys;
            isFailing = false;
            return keys;
        } catch (IOException | ParseException | RuntimeException e) {
            isFailing = true;
            LOG.warn("Could not get the signing keys from {}: {}", name, e.toString());
            throw new JWKSetUnavailableException(name, e);
        }
    }

    private String fetch() throws IOException {
        ByteArrayOutputStream body = new ByteArrayOutputStream();
        Future<HttpResponse<Void>> response = http.sendAsync(
                request,
                HttpResponse.BodyHandlers.ofByteArrayConsumer(part -> part.ifPresent(bytes -> add(bytes, body))));
        try {
            int status =
                    response.get(DEADLINE.toMillis(), TimeUnit.MILLISECONDS).statusCode();
            if (status != 200) throw new IOException("its status is " + status);
            return body.toString(UTF_8);
        } catch (TimeoutException e) {
            throw new IOException("it took over " + DEADLINE.toSeconds() + " s", e);
        } catch (ExecutionException e) {
            throw new IOException(e.getCause());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IOException(e);
        } finally {
            response.cancel(true);
        }
    }

    private static void add(byte[] bytes, ByteArrayOutputStream body) {
        if (body.size() + bytes.length > MAX_BYTES)
            throw new IllegalStateException("it is over " + MAX_BYTES + " bytes");
        body.writeBytes(bytes);
    }

    @Override
    public void close() {}
}
