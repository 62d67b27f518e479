package dev.tickwire.internal.transport;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.netty.buffer.ByteBufAllocator;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.handler.codec.DecoderException;
import io.netty.handler.ssl.SslContext;
import io.netty.handler.ssl.SslContextBuilder;
import io.netty.handler.ssl.SslHandler;
import io.netty.handler.ssl.util.InsecureTrustManagerFactory;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.cert.CertificateException;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.stream.Stream;
import javax.net.ssl.SSLException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A server's certificate and key, as their PEM files last had them. */
public final class Tls {
    private static final Logger LOG = LoggerFactory.getLogger(Tls.class);

    private final Path certificates;
    private final Path key;
    private volatile SslContext context;
    private List<Long> stamps;

    /** Throws {@link IllegalArgumentException} for files with which no client could connect. */
    public Tls(Path certificates, Path key) {
        this.certificates = certificates;
        this.key = key;
        stamps = stamps();
        context = load();
    }

    /** The handshake's arithmetic runs on a pool, or a flood of them would hold up the event loop's players. */
    SslHandler newHandler(ByteBufAllocator allocator, Executor pool) {
        SslHandler handler = context.newHandler(allocator, pool);
        handler.setHandshakeTimeoutMillis(0); // The hello deadline covers it.
        return handler;
    }

    /** Takes up a renewal, for new connections. Files that are half written, or don't match, change nothing. */
    public void reloadIfChanged() {
        List<Long> now = stamps();
        if (now.equals(stamps)) return;
        stamps = now;
        try {
            context = load();
            LOG.info("Loaded a new certificate from {}", certificates);
        } catch (IllegalArgumentException unfit) {
            LOG.warn("The certificate in use is kept. {}", unfit.getMessage());
        }
    }

    private List<Long> stamps() {
        return Stream.of(certificates.toFile(), key.toFile())
                .flatMap(file -> Stream.of(file.lastModified(), file.length()))
                .toList();
    }

    private SslContext load() {
        InputStream chain = read(certificates);
        InputStream secret = read(key);
        try {
            SslContext loaded = SslContextBuilder.forServer(chain, secret).build();
            tryHandshake(loaded);
            return loaded;
        } catch (IllegalArgumentException unreadable) {
            throw new IllegalArgumentException(
                    unreadable.getCause() instanceof CertificateException
                            ? "%s holds no certificate in PEM. Give the chain first, and the key second."
                                    .formatted(certificates)
                            : "%s holds no private key in PEM, or has a password. To take one off: openssl pkey -in %<s -out plain.pem"
                                    .formatted(key),
                    unreadable);
        } catch (SSLException failure) {
            throw new IllegalArgumentException(
                    "No client could connect with %s and %s (%s). Is that the key of the first certificate?"
                            .formatted(certificates, key, failure.getMessage()),
                    failure);
        }
    }

    /** Spaces at a line's end, as a copy from a terminal has them, mean nothing in PEM. Netty would refuse them. */
    private static InputStream read(Path file) {
        try {
            String text = Files.readString(file, ISO_8859_1);
            return new ByteArrayInputStream(text.replaceAll("(?m)[ \\t]+$", "").getBytes(ISO_8859_1));
        } catch (IOException e) {
            throw new IllegalArgumentException(
                    "TLS needs %s, which is missing or can't be read by this user.".formatted(file.toAbsolutePath()),
                    e);
        }
    }

    /** Nothing else compares the key with the certificate. Whether clients trust that is their own affair. */
    private static void tryHandshake(SslContext context) throws SSLException {
        SslContext anyone = SslContextBuilder.forClient()
                .trustManager(InsecureTrustManagerFactory.INSTANCE)
                .endpointIdentificationAlgorithm(null)
                .build();
        EmbeddedChannel server = new EmbeddedChannel(context.newHandler(ByteBufAllocator.DEFAULT));
        EmbeddedChannel client = new EmbeddedChannel(anyone.newHandler(ByteBufAllocator.DEFAULT));
        try {
            boolean hasMoved = true;
            while (hasMoved) hasMoved = pass(client, server) || pass(server, client);
        } catch (DecoderException failure) {
            throw failure.getCause() instanceof SSLException cause ? cause : new SSLException(failure);
        } finally {
            server.finishAndReleaseAll();
            client.finishAndReleaseAll();
        }
    }

    private static boolean pass(EmbeddedChannel from, EmbeddedChannel to) {
        Object bytes = from.readOutbound();
        if (bytes != null) to.writeInbound(bytes);
        return bytes != null;
    }
}
