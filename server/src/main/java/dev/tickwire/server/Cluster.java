package dev.tickwire.server;

import static java.util.Objects.requireNonNull;

import dev.tickwire.internal.cluster.ClusterSettings;
import java.time.Duration;

/**
 * The terms on which a server is one node of many. {@code Redis.cluster} in {@code tickwire-redis} makes one, and
 * {@link Server.Builder#cluster} takes it. It never changes: each method returns a new one.
 */
public final class Cluster {
    static {
        ClusterSettings.install(Cluster::new);
    }

    final ClusterSettings settings;

    private Cluster(ClusterSettings settings) {
        this.settings = settings;
    }

    /** Sets what the directory's keys begin with. Nodes with different prefixes are in different clusters. The default is {@code tickwire:}. */
    public Cluster keyPrefix(String prefix) {
        return new Cluster(new ClusterSettings(
                settings.opener(), settings.publicUrl(), requireNonNull(prefix, "prefix"), settings.lease()));
    }

    /** Sets how long this node may be silent before the others give up its rooms and seats. The default is 10 s. */
    public Cluster lease(Duration lease) {
        if (lease.compareTo(Duration.ofSeconds(1)) < 0 || lease.compareTo(Duration.ofHours(1)) > 0) {
            throw new IllegalArgumentException("The lease is %s. Give from a second to an hour.".formatted(lease));
        }
        return new Cluster(new ClusterSettings(settings.opener(), settings.publicUrl(), settings.keyPrefix(), lease));
    }
}
