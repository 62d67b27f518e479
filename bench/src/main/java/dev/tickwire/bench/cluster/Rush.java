package dev.tickwire.bench.cluster;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.tickwire.internal.wire.CloseCode;
import io.netty.channel.EventLoopGroup;
import java.net.URI;
import java.time.Duration;
import java.util.Base64;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.HdrHistogram.Histogram;

/** One window of joins. Each knocks on a random node with a seat's secret, and follows a 4904, as the real clients do. */
final class Rush {
    private static final int MAX_HOPS = 3;
    private static final int SECRET_BYTES = 16;

    /** The loop has one thread, which alone touches these until the rush is over. */
    final Histogram micros = new Histogram(3);

    final Set<String> refusals = new LinkedHashSet<>();
    long hops;

    private final EventLoopGroup loop;
    private final byte[] hello;
    private final List<String> nodes;
    private final Supplier<String> queries;

    Rush(EventLoopGroup loop, byte[] hello, List<String> nodes, Supplier<String> queries) {
        this.loop = loop;
        this.hello = hello;
        this.nodes = nodes;
        this.queries = queries;
    }

    /** Begins joins for that long, and returns when the last has ended. */
    void run(int atOnce, Duration length) {
        long endNanos = System.nanoTime() + length.toNanos();
        List<CompletableFuture<Void>> lanes =
                Stream.generate(CompletableFuture<Void>::new).limit(atOnce).toList();
        lanes.forEach(lane -> loop.execute(() -> joinUntil(endNanos, lane)));
        lanes.forEach(CompletableFuture::join);
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The lane is told of any failure.
    private void joinUntil(long endNanos, CompletableFuture<Void> lane) {
        long beganNanos = System.nanoTime();
        String node = nodes.get(ThreadLocalRandom.current().nextInt(nodes.size()));
        knock(node, queries.get(), newSecret(), 0)
                .thenAcceptAsync(
                        answer -> {
                            if (answer.isSeated()) micros.recordValue((answer.nanos() - beganNanos) / 1000);
                            else refusals.add(answer.code() + " " + answer.reason());
                            if (System.nanoTime() - endNanos < 0) joinUntil(endNanos, lane);
                            else lane.complete(null);
                        },
                        loop)
                .exceptionally(failure -> {
                    lane.completeExceptionally(failure);
                    return null;
                });
    }

    private CompletableFuture<Knock.Answer> knock(String node, String query, String secret, int attempt) {
        URI game = URI.create(node.replaceFirst("http", "ws") + "/" + Lounge.NAME + query);
        return Knock.at(game, "tickwire,join." + secret + ".bot." + attempt, hello, loop)
                .thenCompose(answer -> {
                    if (answer.code() != CloseCode.MOVED || attempt == MAX_HOPS) return completedFuture(answer);
                    hops++;
                    return knock(answer.reason(), query, secret, attempt + 1);
                });
    }

    private static String newSecret() {
        byte[] secret = new byte[SECRET_BYTES];
        ThreadLocalRandom.current().nextBytes(secret);
        return Base64.getUrlEncoder().withoutPadding().encodeToString(secret);
    }
}
