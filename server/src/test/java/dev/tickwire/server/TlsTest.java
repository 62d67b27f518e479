package dev.tickwire.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import ch.qos.logback.classic.Level;
import io.netty.pkitesting.CertificateBuilder;
import io.netty.pkitesting.X509Bundle;
import java.io.IOException;
import java.io.StringWriter;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.WebSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLSocket;
import org.bouncycastle.openssl.jcajce.JcaPEMWriter;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Isolated;

@Tag("sockets")
@Isolated("It reads the whole process's log")
class TlsTest extends ServerFixture {
    private static X509Bundle authority;
    private static SSLContext trusting;

    @TempDir
    Path folder;

    @BeforeAll
    static void makeAnAuthority() throws Exception {
        authority = new CertificateBuilder()
                .subject("CN=Test authority")
                .setIsCertificateAuthority(true)
                .buildSelfSigned();
        trusting = SSLContext.getInstance("TLS");
        trusting.init(null, authority.toTrustManagerFactory().getTrustManagers(), null);
    }

    private static CertificateBuilder named(String name) {
        return new CertificateBuilder().subject("CN=" + name).addSanIpAddress("127.0.0.1");
    }

    private static X509Bundle issue(String name) throws Exception {
        return named(name).buildIssuedBy(authority);
    }

    private Server.Builder with(String certificates, String key) throws IOException {
        return Server.builder()
                .tls(
                        Files.writeString(folder.resolve("chain.pem"), certificates),
                        Files.writeString(folder.resolve("key.pem"), key));
    }

    private Server.Builder with(X509Bundle bundle) throws IOException {
        return with(bundle.getCertificatePathPEM(), bundle.getPrivateKeyPEM());
    }

    @Override
    Socket newSocket() throws IOException {
        return trusting.getSocketFactory().createSocket();
    }

    private String servedName() throws IOException {
        try (RawClient client = raw()) {
            return ((SSLSocket) client.socket).getSession().getPeerPrincipal().getName();
        }
    }

    private Visitor joinSecurely() throws Exception {
        WebSocket.Builder builder =
                HttpClient.newBuilder().sslContext(trusting).build().newWebSocketBuilder();
        return closeLater(new Visitor(builder, URI.create("wss://127.0.0.1:" + port() + "/lobby"), schema))
                .send(hello("Ada"))
                .seated();
    }

    @Test
    void bothWiresPlayAndHearTheirCloseOnEveryPort() throws Exception {
        start(lobby(), with(issue("first")));
        Visitor ada = joinSecurely();
        ada.send(messages.cmd("flood", Map.of("value", 200_000)))
                .until(() -> ((byte[]) ada.me().get("noise")).length == 200_000);
        assertPlaysOn(ada);

        for (Via via : Via.values()) {
            CatalogVisitor bob = join("Bob", via).send(SpecBytes.commands(SpecBytes.add(1, 5)));
            assertThat(bob.untilConsumed(1).mine("total")).isEqualTo(5L);
            bob.send(SpecBytes.commands(SpecBytes.command(SpecBytes.KICK_ME, 2, SpecBytes.str("bye"))))
                    .kicked()
                    .is(4100, "bye");
        }
        server.close();
        ada.closing().is(1001, "stopping");
    }

    @Test
    void aLargeFileArrivesWhole() throws Exception {
        String page = "0123456789".repeat(100_000);
        Files.writeString(Files.createDirectory(folder.resolve("site")).resolve("big.txt"), page);
        start(lobby(), with(issue("first")).files(folder.resolve("site")));

        RawClient client = raw().send("GET /big.txt HTTP/1.1\r\nConnection: close\r\n\r\n");
        assertThat(client.head()).startsWith("HTTP/1.1 200");
        assertThat(client.rest().equals(page)).isTrue();
    }

    @Test
    void plainTextAndAStalledHandshakeCostOnlyTheirSocketsAndNoLine() throws Exception {
        start(lobby(), with(issue("first")).helloDeadline(Duration.ofSeconds(3)));
        LogTap tap = closeLater(new LogTap(Level.INFO));

        for (int each : List.of(port(), server.tcpPort(game))) {
            assertThat(closeLater(new RawClient(each))
                            .send("GET /healthz HTTP/1.1\r\n\r\n")
                            .rest())
                    .doesNotContain("HTTP", "TYP2");
        }
        RawClient stalledOnTcp = closeLater(new RawClient(server.tcpPort(game))).send(SpecBytes.hex("16 03 01"));
        closeLater(new RawClient(port()))
                .send(SpecBytes.hex("16 03 01 10 00 01"))
                .dripUntilCutOff(new byte[1]);
        assertThat(stalledOnTcp.rest()).doesNotContain("TYP2");

        await("the sockets to be freed", () -> gauge("tickwire.connections") == 0);
        assertThat(reached("helloDeadline")).isEqualTo(2);
        assertThat(tap.lines).isEmpty();
    }

    @Test
    void aRenewalIsTakenUpOnceBothFilesMatchAndDropsNobody() throws Exception {
        X509Bundle first = issue("first");
        X509Bundle renewed = issue("renewed");
        start(lobby(), with(first));
        LogTap tap = closeLater(new LogTap(Level.INFO));
        Visitor ada = joinSecurely();

        Files.writeString(folder.resolve("chain.pem"), renewed.getCertificatePathPEM());
        tap.lineWith("The certificate in use is kept");
        assertThat(servedName()).isEqualTo("CN=first");

        Files.writeString(folder.resolve("key.pem"), renewed.getPrivateKeyPEM());
        tap.lineWith("Loaded a new certificate");
        assertThat(servedName()).isEqualTo("CN=renewed");
        assertPlaysOn(ada);
    }

    @Test
    void filesReadTheSameAsPeopleSaveThem() throws Exception {
        X509Bundle bundle = named("saved").rsa2048().buildIssuedBy(authority);
        String both = "\uFEFFBag Attributes\n    friendlyName: café\n" + bundle.getPrivateKeyPEM() + "\n\n"
                + bundle.getCertificatePathPEM();
        String onWindows = both.strip().replaceAll("\r?\n", "  \r\n");
        start(lobby(), with(onWindows, onWindows));

        assertThat(servedName()).isEqualTo("CN=saved");
    }

    @Test
    void aKeyInTheOlderFormIsRead() throws Exception {
        X509Bundle bundle = named("older").rsa2048().buildIssuedBy(authority);
        StringWriter key = new StringWriter();
        try (JcaPEMWriter writer = new JcaPEMWriter(key)) {
            writer.writeObject(bundle.getKeyPair().getPrivate());
        }
        assertThat(key.toString()).startsWith("-----BEGIN RSA PRIVATE KEY");
        start(lobby(), with(bundle.getCertificatePathPEM(), key.toString()));

        assertThat(servedName()).isEqualTo("CN=older");
    }

    @Test
    void unfitFilesAreNamedWithTheirFix() throws Exception {
        X509Bundle bundle = issue("first");
        String chain = bundle.getCertificatePathPEM();
        String key = bundle.getPrivateKeyPEM();

        assertThatThrownBy(() -> start(lobby(), with(key, chain)))
                .hasMessageContainingAll("chain.pem holds no certificate", "the key second");
        assertThatThrownBy(() -> start(lobby(), with(chain, "no key")))
                .hasMessageContainingAll("key.pem holds no private key", "openssl pkey");
        assertThatThrownBy(() -> start(lobby(), with(chain, issue("other").getPrivateKeyPEM())))
                .hasMessageContaining("Is that the key of the first certificate?");
        assertThatThrownBy(() -> start(lobby(), Server.builder().tls(folder.resolve("lost.pem"), folder)))
                .hasMessageContaining("lost.pem, which is missing");
    }
}
