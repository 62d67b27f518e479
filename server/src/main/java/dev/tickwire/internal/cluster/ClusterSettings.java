package dev.tickwire.internal.cluster;

import static java.util.Objects.requireNonNull;

import dev.tickwire.server.Cluster;
import java.lang.invoke.MethodHandles;
import java.time.Duration;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What a {@link Cluster} holds.
 *
 * @param opener makes a node's membership, which has yet to be started
 */
public record ClusterSettings(
        Function<ClusterSettings, Membership> opener, PublicUrl publicUrl, String keyPrefix, Duration lease) {
    // Written as Cluster is initialized, whose constructor is not public because no application may supply a directory.
    private static @Nullable Function<ClusterSettings, Cluster> wrapper;

    public static void install(Function<ClusterSettings, Cluster> constructor) {
        wrapper = constructor;
    }

    /** Returns a cluster with the default settings. */
    public static Cluster cluster(Function<ClusterSettings, Membership> opener, PublicUrl publicUrl) {
        try {
            MethodHandles.lookup().ensureInitialized(Cluster.class);
        } catch (IllegalAccessException e) {
            throw new LinkageError("Cluster is public", e);
        }
        return requireNonNull(wrapper)
                .apply(new ClusterSettings(opener, publicUrl, "tickwire:", Duration.ofSeconds(10)));
    }

    public Membership open() {
        return opener.apply(this);
    }
}
