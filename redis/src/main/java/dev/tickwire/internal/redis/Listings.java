package dev.tickwire.internal.redis;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tickwire.internal.seating.Listing;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Reads one game's listing across the nodes. */
final class Listings {
    /** An answer is reused for this many times as long as it took, so that a flood of requests takes little of Redis. */
    private static final int REST_FACTOR = 20;

    private static final long LONGEST_REST_NANOS = TimeUnit.SECONDS.toNanos(1);
    private static final int NUMBER_LENGTH = 16;
    private static final int VALUE_START = FactKeys.LENGTH + Enrolment.ID_LENGTH;
    private static final int FLAGS_START = Fact.TIME_LENGTH + NUMBER_LENGTH;

    @SuppressWarnings("ArrayRecordComponent") // It is never compared.
    private record Both(byte[] toPlay, byte[] toWatch, long staleNanos) {}

    private final Keeper keeper;
    private final FactKeys keys;
    private @Nullable CompletableFuture<Both> latest;

    Listings(Keeper keeper, FactKeys keys) {
        this.keeper = keeper;
        this.keys = keys;
    }

    /** Returns what follows the time in a listing's fact. The number orders those of one millisecond. */
    static String detailOf(long number, Listing listing) {
        return HexFormat.of().toHexDigits(number)
                + (listing.toPlay() ? 'p' : '-')
                + (listing.toWatch() ? 'w' : '-')
                + listing.json();
    }

    synchronized CompletableFuture<Optional<byte[]>> ask(boolean toSpectate, Executor pool) {
        if (latest == null || isStale(latest)) latest = fetch(pool);
        return latest.thenApply(both -> Optional.of(toSpectate ? both.toWatch : both.toPlay))
                .exceptionally(unreachable -> Optional.empty());
    }

    private static boolean isStale(CompletableFuture<Both> answer) {
        return answer.isDone()
                && (answer.isCompletedExceptionally() || System.nanoTime() - answer.join().staleNanos > 0);
    }

    private CompletableFuture<Both> fetch(Executor pool) {
        long beganNanos = System.nanoTime();
        return keeper.ask(registration -> registration.factsUnder(keys.listings))
                .thenCombineAsync(
                        keeper.readNodes(),
                        (facts, nodes) -> {
                            List<Listing> all = facts.stream()
                                    .filter(fact -> nodes.lists(fact.substring(FactKeys.LENGTH, VALUE_START)))
                                    .map(fact -> fact.substring(VALUE_START))
                                    .sorted()
                                    .map(Listings::read)
                                    .toList();
                            long nowNanos = System.nanoTime();
                            long restNanos = Math.min(LONGEST_REST_NANOS, (nowNanos - beganNanos) * REST_FACTOR);
                            return new Both(json(all, false), json(all, true), nowNanos + restNanos);
                        },
                        pool);
    }

    private static Listing read(String value) {
        return new Listing(
                value.charAt(FLAGS_START) == 'p',
                value.charAt(FLAGS_START + 1) == 'w',
                value.substring(FLAGS_START + 2));
    }

    private static byte[] json(List<Listing> all, boolean toSpectate) {
        return Listing.jsonArray(all.stream(), toSpectate).getBytes(UTF_8);
    }
}
