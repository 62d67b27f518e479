package dev.tickwire.redis;

import static dev.tickwire.redis.Await.eventually;
import static dev.tickwire.redis.Await.persist;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tickwire.Game;
import dev.tickwire.Setup;
import dev.tickwire.client.Client;
import dev.tickwire.server.Cluster;
import dev.tickwire.server.Server;
import io.netty.pkitesting.CertificateBuilder;
import io.netty.pkitesting.X509Bundle;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The ways to reach Redis, and what a node leaves there. */
class ConnectionTest extends ClusterSite {
    private Node start(Function<String, Cluster> cluster, Game game) {
        return start(game, url -> Server.builder().cluster(cluster.apply(url)));
    }

    private Node startAt(String redisUrl) {
        return start(url -> Redis.cluster(redisUrl, url), Annex.game("hall"));
    }

    private Client assertTwoNodesMeetAt(String redisUrl) {
        Client first = join(startAt(redisUrl).client().room("den"));
        assertThat(join(startAt(redisUrl).client().room("den")).instanceId()).isEqualTo(first.instanceId());
        return first;
    }

    @Test
    void aNodeThatFindsNoRedisDoesNotStart() {
        redis.kill();
        assertThatThrownBy(() -> startAt(redis.url().replace("//", "//:hunter2@")))
                .isInstanceOf(UncheckedIOException.class)
                .hasMessageContaining("Could not register with Redis at 127.0.0.1:" + redis.port())
                .hasStackTraceContaining("Connection refused")
                .hasMessageNotContaining("hunter2");
    }

    @Test
    void aPasswordAndADatabaseAreUsed() {
        redis.call("CONFIG", "SET", "requirepass", "p@ss/w:rd");

        assertThatThrownBy(() -> startAt(redis.url())).hasMessageContaining("NOAUTH");
        assertThatThrownBy(() -> startAt(redis.url().replace("//", "//:hunter2@")))
                .hasMessageContaining("WRONGPASS")
                .hasMessageNotContaining("hunter2");
        String url = redis.url().replace("//", "//:p%40ss%2Fw%3Ard@");
        Client inThird = assertTwoNodesMeetAt(url + "/3");
        assertThat(join(startAt(url + "/4").client().room("den")).instanceId()).isNotEqualTo(inThird.instanceId());
    }

    @Test
    void theManualsAclRuleIsEnough() throws Exception {
        String manual = Files.readString(Path.of(System.getProperty("tickwire.root"), "docs/cluster.md"));
        String rule = Pattern.compile("ACL SETUSER [^`]+")
                .matcher(manual)
                .results()
                .findFirst()
                .orElseThrow()
                .group();
        assertThat(redis.call(rule.strip().split("\\s+"))).isEqualTo("OK");

        assertTwoNodesMeetAt(redis.url().replace("//", "//tickwire:PASSWORD@") + "/1");
        long listed = node(0).create(Setup.listed()).id();
        assertThat(node(1).listed()).containsExactly(listed);
        assertThat(join(node(1).client()).instanceId()).isEqualTo(listed);
        node(0).server().close();
        eventually(() -> assertThat(redis.call("INFO", "commandstats")).contains("cmdstat_srem"));
        node(1).server().close();
        assertThat(redis.call("ACL", "LOG")).isEmpty();
    }

    @Test
    void tlsChecksTheCertificateAndTheHostsName(@TempDir Path folder) throws Exception {
        X509Bundle authority = new CertificateBuilder()
                .subject("CN=Test authority")
                .setIsCertificateAuthority(true)
                .buildSelfSigned();
        X509Bundle issued = new CertificateBuilder()
                .subject("CN=Redis")
                .addSanIpAddress("127.0.0.1")
                .buildIssuedBy(authority);
        int port = Ports.free();
        closing(RedisProcess.start(
                "--tls-port",
                Integer.toString(port),
                "--tls-auth-clients",
                "no",
                "--tls-cert-file",
                Files.writeString(folder.resolve("chain.pem"), issued.getCertificatePathPEM())
                        .toString(),
                "--tls-key-file",
                Files.writeString(folder.resolve("key.pem"), issued.getPrivateKeyPEM())
                        .toString()));
        assertThatThrownBy(() -> startAt("rediss://127.0.0.1:" + port)).hasMessageContaining("certification path");

        KeyStore trusted = KeyStore.getInstance("JKS");
        trusted.load(null, null);
        trusted.setCertificateEntry("authority", authority.getCertificate());
        try (OutputStream out = Files.newOutputStream(folder.resolve("trusted.jks"))) {
            trusted.store(out, new char[0]);
        }
        System.setProperty(
                "javax.net.ssl.trustStore", folder.resolve("trusted.jks").toString());
        closing(() -> System.clearProperty("javax.net.ssl.trustStore"));
        assertThatThrownBy(() -> startAt("rediss://localhost:" + port)).hasMessageContaining("localhost found");
        assertTwoNodesMeetAt("rediss://127.0.0.1:" + port);
    }

    @Test
    void sentinelLeadsToTheNewMasterWhenTheOldOneDies() {
        redis.call("CONFIG", "SET", "repl-diskless-sync-delay", "0");
        RedisProcess replica = closing(RedisProcess.start("--replicaof", "127.0.0.1", Integer.toString(redis.port())));
        eventually(() -> assertThat(replica.call("INFO", "replication")).contains("master_link_status:up"));
        RedisProcess sentinel = closing(RedisProcess.sentinel(
                "sentinel monitor games 127.0.0.1 " + redis.port() + " 1",
                "sentinel down-after-milliseconds games 2000",
                "requirepass watchword"));
        String url = "redis-sentinel://127.0.0.1:%d,127.0.0.1:%d?sentinelPassword=watchword#games"
                .formatted(Ports.free(), sentinel.port());
        Client first = assertTwoNodesMeetAt(url);

        redis.kill();
        assertThat(persist(() -> join(node(1).client().room("den"))).instanceId())
                .isEqualTo(first.instanceId());
        assertThat(replica.call("ROLE")).startsWith("master");
        assertPlays(first);
    }

    @Test
    void aReplicaIsNoDirectoryUntilItIsAMaster() {
        Client first = assertTwoNodesMeetAt(redis.url());
        redis.call("REPLICAOF", "127.0.0.1", Integer.toString(Ports.free()));

        eventually(() -> assertThat(refusalOf(node(1).client().room("attic"))).isEqualTo(1013));
        redis.call("REPLICAOF", "NO", "ONE");
        eventually(() -> assertSendsTo(knock(node(1), node(1), "?room=den"), node(0)));
        assertPlays(first);
    }

    @Test
    void prefixesKeepClustersApartAndTheLastNodeTakesItsKeys() {
        List<Long> dens = new ArrayList<>();
        for (String prefix : List.of("blue:", "green:")) {
            Node node = start(url -> Redis.cluster(redis.url(), url).keyPrefix(prefix), Annex.game("hall"));
            dens.add(join(node.client().room("den")).instanceId());
        }
        assertThat(dens).doesNotHaveDuplicates();

        node(0).server().close();
        assertThat(redis.call("KEYS", "*").lines()).isNotEmpty().allMatch(key -> key.startsWith("green:v1:"));
        node(1).server().close();
        assertThat(redis.call("DBSIZE")).isEqualTo("0");
    }

    @Test
    void twoLivingNodesCannotShareAPublicUrl() {
        Function<String, Cluster> shared =
                own -> Redis.cluster(redis.url(), "https://game.example").lease(Duration.ofSeconds(4));
        start(shared, Annex.game("hall"));

        assertThatThrownBy(() -> start(shared, Annex.game("hall")))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageStartingWith("Another node is running with the public URL https://game.example.");
    }

    @Test
    void redisIsToldNoSecretIdentityOrRoomName() {
        redis.call("CONFIG", "SET", "slowlog-log-slower-than", "0");
        redis.call("CONFIG", "SET", "slowlog-max-len", "100000");
        Node node = start(game -> game.tieSeatsToIdentities().roomsOnDemand());
        node.create(Setup.room("hideaway").reserve("grace-hopper"));
        join(node.client().token("ada-lovelace").room("hideaway"));
        closing(new Bare(node, node, "?room=hideaway", Bare.ticket("join", 4711, 1)))
                .instanceId();
        node.create(Setup.listed());

        assertThat(redis.call("SLOWLOG", "GET", "-1"))
                .contains("\"seats\":4")
                .doesNotContain("hideaway", "grace-hopper", "ada-lovelace", "0000004711");
    }
}
